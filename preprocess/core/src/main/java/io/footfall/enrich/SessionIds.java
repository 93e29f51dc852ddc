package io.footfall.enrich;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.footfall.batch.Batch;
import io.footfall.batch.Bytes;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.net.Queries;
import io.footfall.table.Hits;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Moves the session ids that servlets and ASP.NET put in a path, and a fragment that a client sent
 * with it, to the end of the query. In the path they would make pages of their own, and be shown in
 * reports.
 */
public final class SessionIds {
  private static final String OPEN = "(?:[(]|%28)";
  private static final String CLOSE = "(?:[)]|%29)";

  /** A whole segment. It is valid in RE2 too, and bounded since Java recurses for each repeat. */
  public static final String OF_ASP_NET =
      "%1$s(?:[A-Z]%1$s[^()/%%]*%2$s){1,26}%2$s".formatted(OPEN, CLOSE);

  /** A path parameter up to its value. It is valid in RE2 too. */
  public static final String PARAMETER =
      "(?i:(?:;|%3B)(?:j?sessionid|phpsessid|sid|cfid|cftoken)(?:=|%3D))";

  private static final Pattern IN_PATH =
      Pattern.compile(PARAMETER + "[^/;#]*+|/" + OF_ASP_NET + "(?=/)");

  private record Parted(int path, String ids, String fragment) {
    /** What was logged as the query of a path with a fragment is the rest of that fragment. */
    String joinedTo(@Nullable String query) {
      if (!fragment.isEmpty()) {
        return ids + Queries.appendTo(fragment, query);
      }
      return query == null ? ids : query + "&" + ids;
    }
  }

  private SessionIds() {}

  /** A path as {@code hits.path} would have it. */
  public static String without(String path) {
    return path.indexOf(';') < 0 && path.indexOf('(') < 0 && path.indexOf('%') < 0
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
        paths[row] = found.path();
        query.codes()[row] = query.dictionary().intern(found.joinedTo(query.text(row)));
      }
    }
  }

  /** A quick test that spares most paths the making of a String. */
  private static boolean mayHoldOne(TextDictionary paths, int code) {
    int start = paths.start(code);
    int end = start + paths.length(code);
    byte[] bytes = paths.bytes();
    for (int at = Bytes.find(bytes, start, end, '%'); at + 2 < end; at++) {
      if (bytes[at] == '%'
          && ((bytes[at + 1] == '2' && bytes[at + 2] == '8')
              || (bytes[at + 1] == '3' && (bytes[at + 2] | ' ') == 'b'))) {
        return true;
      }
    }
    return Bytes.find(bytes, start, end, ';') < end
        || Bytes.find(bytes, start, end, '(') < end
        || Bytes.find(bytes, start, end, '#') < end;
  }

  private static @Nullable Parted part(TextDictionary paths, int code) {
    String logged = requireNonNull(paths.text(code));
    int hash = logged.indexOf('#', 1);
    int end = hash < 0 ? logged.length() : hash;
    Matcher found = IN_PATH.matcher(logged.substring(0, end));
    String ids = found.results().map(id -> withoutSeparator(id.group())).collect(joining("&"));
    return ids.isEmpty() && hash < 0
        ? null
        : new Parted(paths.intern(found.replaceAll("")), ids, logged.substring(end));
  }

  private static String withoutSeparator(String id) {
    return id.substring(id.startsWith("%") ? "%3B".length() : 1);
  }
}
