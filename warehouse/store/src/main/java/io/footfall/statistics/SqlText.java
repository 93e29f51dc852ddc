package io.footfall.statistics;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** Tells a query's comments and quoted parts from the rest. */
public final class SqlText {
  /** A text or a name in quotes. */
  static final String QUOTED = "'[^']*+'|\"[^\"]*+\"|`[^`]*+`";

  static final CharMatcher AROUND_A_STATEMENT = CharMatcher.whitespace().or(CharMatcher.is(';'));

  private static final Pattern COMMENT_OR_QUOTED =
      Pattern.compile("(?s)(--[^\\n]*+|/\\*.*?\\*/)|" + QUOTED);

  private SqlText() {}

  public static String lastStatement(String sql) {
    String code = AROUND_A_STATEMENT.trimTrailingFrom(blankComments(sql));
    String unquoted =
        COMMENT_OR_QUOTED.matcher(code).replaceAll(found -> " ".repeat(found.group().length()));
    return sql.substring(unquoted.lastIndexOf(';') + 1);
  }

  /** With spaces in place of its comments, so that all else keeps its position. */
  static String blankComments(String sql) {
    return COMMENT_OR_QUOTED
        .matcher(sql)
        .replaceAll(found -> found.group(1) == null ? "$0" : " ".repeat(found.group().length()));
  }
}
