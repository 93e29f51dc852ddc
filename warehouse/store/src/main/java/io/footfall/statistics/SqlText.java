package io.footfall.statistics;

import java.util.regex.Pattern;

/** Tells a query's comments and quoted parts from the rest. */
final class SqlText {
  /** A text or a name in quotes. */
  static final String QUOTED = "'[^']*+'|\"[^\"]*+\"|`[^`]*+`";

  private static final Pattern COMMENT_OR_QUOTED =
      Pattern.compile("(?s)(--[^\\n]*+|/\\*.*?\\*/)|" + QUOTED);

  private SqlText() {}

  /** With spaces in place of its comments, so that all else keeps its position. */
  static String blankComments(String sql) {
    return COMMENT_OR_QUOTED
        .matcher(sql)
        .replaceAll(found -> found.group(1) == null ? "$0" : " ".repeat(found.group().length()));
  }
}
