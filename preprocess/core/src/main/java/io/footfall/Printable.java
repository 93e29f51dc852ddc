package io.footfall;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import io.footfall.net.PercentEncoding;

/** Makes a stranger's text safe to show: it cannot move the cursor or turn the reading order. */
public final class Printable {
  private static final int LONGEST_CAUSE = 300;
  private static final CharMatcher SENTENCE_END = CharMatcher.is('.').or(CharMatcher.whitespace());

  private Printable() {}

  /** The text with control and direction characters percent-encoded. */
  public static String of(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(
            next -> {
              String character = Character.toString(next);
              shown.append(isHidden(next) ? PercentEncoding.encode(character) : character);
            });
    return shown.toString();
  }

  /** As {@link #of}, cut to at most so many characters. */
  public static String of(String text, int longest) {
    String shown = of(text.length() > 2 * longest + 2 ? text.substring(0, 2 * longest + 2) : text);
    return shown.codePointCount(0, shown.length()) <= longest
        ? shown
        : shown.substring(0, shown.offsetByCodePoints(0, longest - 1)) + "…";
  }

  /** The first line of a failure's message, fit to be quoted in a sentence. */
  public static String firstLine(Throwable failure) {
    return firstLine(requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName()));
  }

  /** The first line of a message, without the full stop that would end the quoting sentence. */
  public static String firstLine(String message) {
    String line = message.strip().lines().findFirst().orElse("");
    return of(SENTENCE_END.trimTrailingFrom(line), LONGEST_CAUSE);
  }

  private static boolean isHidden(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
