package io.footfall;

import io.footfall.net.PercentEncoding;

/** Makes a stranger's text safe to show: it cannot move the cursor or turn the reading order. */
public final class Printable {
  private static final int LONGEST_CAUSE = 300;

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
    String message = String.valueOf(failure.getMessage());
    return of(message.strip().lines().findFirst().orElse(""), LONGEST_CAUSE);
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
