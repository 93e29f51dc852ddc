package io.footfall.net;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of a query string. */
public final class Queries {
  /** After these a value may go on with a token, as where a link was joined wrongly. */
  public static final String ENDS_OF_A_VALUE = "&;?#";

  private static final CharMatcher END_OF_A_VALUE = CharMatcher.anyOf(ENDS_OF_A_VALUE);

  private Queries() {}

  /** The first value of a parameter that is not empty, still percent-encoded. */
  public static @Nullable String value(String query, String name) {
    for (int at = query.indexOf(name); at >= 0; at = query.indexOf(name, at + 1)) {
      int equals = at + name.length();
      if ((at == 0 || query.charAt(at - 1) == '&') && query.startsWith("=", equals)) {
        int ampersand = query.indexOf('&', equals);
        int end = ampersand < 0 ? query.length() : ampersand;
        if (end > equals + 1) {
          return query.substring(equals + 1, end);
        }
      }
    }
    return null;
  }

  /** As {@link #value}, without a token that a link may have joined to it. */
  public static @Nullable String shownValue(String query, String name) {
    String value = value(query, name);
    int end = value == null ? -1 : END_OF_A_VALUE.indexIn(value);
    return value == null || end < 0 ? value : Strings.emptyToNull(value.substring(0, end));
  }

  /** A query with none but these parameters, in this order; null if it has none of them. */
  public static @Nullable String only(@Nullable String query, List<String> names) {
    String kept = null;
    for (String name : names) {
      String value = query == null ? null : shownValue(query, name);
      if (value != null) {
        kept = (kept == null ? "" : kept + "&") + name + "=" + value;
      }
    }
    return kept;
  }

  /** A path with its query, if it has one. */
  public static String appendTo(String path, @Nullable String query) {
    return query == null ? path : path + "?" + query;
  }

  /** A parameter as the words that someone typed: decoded, with single spaces. */
  public static @Nullable String words(String query, String name, Charset charset) {
    return words(value(query, name), charset);
  }

  /** The same for a value that has been found. */
  public static @Nullable String words(@Nullable String value, Charset charset) {
    if (value == null) {
      return null;
    }
    String decoded = PercentEncoding.decode(value.replace('+', ' '), charset);
    String words = CharMatcher.whitespace().trimAndCollapseFrom(decoded, ' ');
    return words.isEmpty() ? null : words;
  }
}
