package io.footfall.line;

/** Reads numbers where they lie. Each method returns {@link #NONE} for any other text. */
final class Digits {
  static final long NONE = -1;
  static final long MILLISECOND = 1_000_000;
  static final long SECOND = 1_000_000_000;

  private static final int LONGEST = 15;

  /** The first of the two bytes of µ. */
  private static final byte FIRST_OF_MICRO = (byte) 0xC2;

  private Digits() {}

  static boolean isDigit(byte next) {
    return next >= '0' && next <= '9';
  }

  /** The end of a run of digits, which may be empty. */
  static int end(byte[] line, int from, int to) {
    int at = from;
    while (at < to && isDigit(line[at])) {
      at++;
    }
    return at;
  }

  static long whole(byte[] line, int from, int to) {
    if (from >= to || to - from > LONGEST) {
      return NONE;
    }
    long value = 0;
    for (int at = from; at < to; at++) {
      if (!isDigit(line[at])) {
        return NONE;
      }
      value = value * 10 + line[at] - '0';
    }
    return value;
  }

  /** A decimal number of units. A unit of its own, as in {@code 12ms}, has precedence. */
  static long nanoseconds(byte[] line, int from, int to, long unit) {
    int at = end(line, from, to);
    double value = (double) whole(line, from, at);
    if (value < 0) {
      return NONE;
    }
    if (at < to && line[at] == '.') {
      int stop = end(line, at + 1, to);
      long fraction = 0;
      long scale = 1;
      for (int digit = at + 1; digit < stop && digit <= at + LONGEST; digit++) {
        fraction = fraction * 10 + line[digit] - '0';
        scale *= 10;
      }
      value += (double) fraction / (double) scale;
      at = stop;
    }
    if (at + 2 < to && (line[at] | ' ') == 'e' && (line[at + 1] == '-' || line[at + 1] == '+')) {
      long exponent = whole(line, at + 2, to);
      if (exponent == NONE) {
        return NONE;
      }
      value *= Math.pow(10, (double) (line[at + 1] == '-' ? -exponent : exponent));
      at = to;
    }
    double nanoseconds = value * (double) (at == to ? unit : unit(line, at, to));
    return nanoseconds >= 0 && nanoseconds < 1e18 && (at == to || unit(line, at, to) != NONE)
        ? Math.round(nanoseconds)
        : NONE;
  }

  private static long unit(byte[] line, int from, int to) {
    int length = line[from] == 's' ? 1 : line[from] == FIRST_OF_MICRO ? 3 : 2;
    if (to - from != length || line[to - 1] != 's') {
      return NONE;
    }
    return switch (line[from]) {
      case 's' -> SECOND;
      case 'm' -> MILLISECOND;
      case 'u', FIRST_OF_MICRO -> 1000;
      case 'n' -> 1;
      default -> NONE;
    };
  }
}
