package io.footfall.statistics;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.footfall.net.PagePattern;
import io.footfall.net.PercentEncoding;
import io.footfall.settings.AnalysisSettings.Target;
import java.util.ArrayList;
import java.util.List;

/** Spells texts and page patterns from the settings so that DuckDB and Hive read them alike. */
public final class PortableSql {
  /** What one engine escapes otherwise, or a driver or our own placeholders might act on. */
  private static final CharMatcher UNQUOTABLE =
      CharMatcher.anyOf("'\"`\\$;\u007f").or(CharMatcher.inRange('\0', '\u001f'));

  private static final CharMatcher SPECIAL_IN_REGEX = CharMatcher.anyOf("\\.[]{}()*+?^$|");
  private static final String STAY_ENCODED = "/?&=";

  private PortableSql() {}

  /** An expression whose value is this text. */
  public static String text(String text) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int at; (at = UNQUOTABLE.indexIn(text, start)) >= 0; start = at + 1) {
      parts.add("'" + text.substring(start, at) + "'");
      parts.add("chr(" + (int) text.charAt(at) + ")");
    }
    parts.add("'" + text.substring(start) + "'");
    return parts.size() == 1 ? parts.get(0) : "concat(" + String.join(", ", parts) + ")";
  }

  /** A condition that holds where a column has the name of one of the target's events. */
  public static String namesEvent(Target target, String column) {
    return target.events().isEmpty()
        ? "false"
        : target.events().stream()
            .map(PortableSql::text)
            .collect(joining(", ", column + " IN (", ")"));
  }

  /** A condition that holds where a column has a page of the target. */
  public static String matches(Target target, String column) {
    if (target.pages().isEmpty()) {
      return "false";
    }
    return target.pages().stream()
        .map(pattern -> matches(pattern, column))
        .collect(joining(" OR ", "(", ")"));
  }

  /**
   * Cuts the pattern's literal parts off the page one by one. One expression with a {@code .*} for
   * each wildcard would be shorter, but on Hive a stranger's long path could make it backtrack for
   * hours.
   */
  private static String matches(PagePattern pattern, String column) {
    String page = pattern.hasQuery() ? column : extract(column, "^([^?]*)");
    // A failed match gives an empty text too, so a mark at the end tells an empty rest from none.
    String rest = "concat(" + page + ", '#')";
    List<String> literals = pattern.decodedLiterals();
    for (int i = 0; i < literals.size(); i++) {
      String literal = inEitherSpelling(literals.get(i));
      String after = i == literals.size() - 1 ? "(#)$" : "(.*)";
      rest = extract(rest, "(?s)" + (i == 0 ? "^" : "") + literal + after);
    }
    return rest + " <> ''";
  }

  private static String inEitherSpelling(String literal) {
    return literal
        .codePoints()
        .mapToObj(Character::toString)
        .map(
            next ->
                STAY_ENCODED.contains(next)
                    ? regex(next)
                    : "(?:%s|(?i:%s))".formatted(regex(next), PercentEncoding.encode(next)))
        .collect(joining());
  }

  /** A regular expression that matches just this text, in Java and in RE2. */
  static String regex(String literal) {
    StringBuilder regex = new StringBuilder();
    for (int i = 0; i < literal.length(); i++) {
      char next = literal.charAt(i);
      regex.append(SPECIAL_IN_REGEX.matches(next) ? "\\" : "").append(next);
    }
    return regex.toString();
  }

  /** The first group of the first match; empty if there is none. */
  static String extract(String expression, String regex) {
    return "regexp_extract(%s, %s, 1)".formatted(expression, text(regex));
  }
}
