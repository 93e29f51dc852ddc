package io.footfall.enrich;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.footfall.batch.Batch;
import io.footfall.batch.Bytes;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.table.Hits;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Moves the session ids that servlets and ASP.NET put in a path to the end of the query. In the
 * path they would make each session a page of its own, and be shown in reports.
 */
public final class SessionIds {
  private static final Pattern IN_PATH =
      Pattern.compile(
          ";(?i:j?sessionid|phpsessid|sid|cfid|cftoken)=[^/;]*+|/\\((?:[A-Z]\\([^()/]*+\\))++\\)(?=/)");

  private record Parted(int path, String ids) {}

  private SessionIds() {}

  /** A referrer's path as {@code hits.path} would have it. */
  public static String without(String path) {
    return path.indexOf(';') < 0 && path.indexOf('(') < 0
        ? path
        : IN_PATH.matcher(path).replaceAll("");
  }

  static void moveToQuery(Batch hits) {
    TextColumn path = hits.text(Hits.PATH);
    TextColumn query = hits.text(Hits.QUERY);
    @Nullable Parted[] parted = new Parted[path.dictionary().size()];
    for (int code = 1; code < parted.length; code++) {
      parted[code] = mayHoldOne(path.dictionary(), code) ? part(path.dictionary(), code) : null;
    }
    int[] paths = path.codes();
    for (int row = 0; row < path.size(); row++) {
      Parted found = parted[paths[row]];
      if (found != null) {
        String before = query.isNull(row) ? "" : query.text(row) + "&";
        paths[row] = found.path();
        query.codes()[row] = query.dictionary().intern(before + found.ids());
      }
    }
  }

  /** A quick test that spares most paths the making of a String. */
  private static boolean mayHoldOne(TextDictionary paths, int code) {
    int start = paths.start(code);
    int end = start + paths.length(code);
    return Bytes.find(paths.bytes(), start, end, ';') < end
        || Bytes.find(paths.bytes(), start, end, '(') < end;
  }

  private static @Nullable Parted part(TextDictionary paths, int code) {
    Matcher found = IN_PATH.matcher(requireNonNull(paths.text(code)));
    String ids = found.results().map(id -> id.group().substring(1)).collect(joining("&"));
    return ids.isEmpty() ? null : new Parted(paths.intern(found.replaceAll("")), ids);
  }
}
