package io.footfall.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.batch.Bytes;
import io.footfall.format.Escaping;
import io.footfall.net.PercentEncoding;

/** Undoes a server's escapes, into a buffer that it reuses. */
final class Unescaper {
  private static final String LETTERS = "\"\\bfnrtv";
  private static final String MEANINGS = "\"\\\b\f\n\r\t\013";
  private static final Literal TWICE_ENCODED_SPACE = new Literal("%2520");
  private static final int UNICODE_ESCAPE = 6;

  private byte[] bytes = new byte[256];
  private int length;

  /** The character that starts an escape. */
  static char marker(Escaping escaping) {
    return switch (escaping) {
      case NONE, BACKSLASH, JSON -> '\\';
      case HASH -> '#';
      case PERCENT -> '%';
      case W3C -> '"';
    };
  }

  /** Whether a backslash hides the quote at a position. */
  static boolean isEscaped(byte[] line, int from, int quote) {
    int at = quote;
    while (at > from && line[at - 1] == '\\') {
      at--;
    }
    return (quote - at) % 2 == 1;
  }

  /** The first quote that no backslash hides, or the end. */
  static int findQuote(byte[] line, int from, int end) {
    int at = Bytes.find(line, from, end, '"');
    while (at < end && isEscaped(line, from, at)) {
      at = Bytes.find(line, at + 1, end, '"');
    }
    return at;
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  /**
   * Puts the text of a field into {@link #bytes}.
   *
   * @param spaced whether it is a header that has spaces, which some servers write their own way
   */
  void decode(Escaping escaping, boolean spaced, byte[] line, int from, int to) {
    if (bytes.length < to - from) {
      bytes = new byte[Math.max(to - from, bytes.length * 2)];
    }
    length = 0;
    char marker = marker(escaping);
    for (int at = from; at < to; ) {
      int escape = Bytes.find(line, at, to, marker);
      System.arraycopy(line, at, bytes, length, escape - at);
      length += escape - at;
      at = escape < to ? escape + undo(escaping, spaced, line, escape, to) : to;
    }
    if (spaced && escaping == Escaping.W3C && Bytes.find(bytes, 0, length, ' ') == length) {
      for (int at = Bytes.find(bytes, 0, length, '+'); at < length; ) {
        bytes[at] = ' ';
        at = Bytes.find(bytes, at + 1, length, '+');
      }
    }
  }

  /** Writes what one escape stands for, and returns its length. */
  private int undo(Escaping escaping, boolean spaced, byte[] line, int at, int to) {
    return switch (escaping) {
      case NONE -> put(line[at], 1);
      case BACKSLASH, JSON -> undoBackslash(escaping == Escaping.JSON, line, at, to);
      case W3C -> put('"', at + 1 < to && line[at + 1] == '"' ? 2 : 1);
      case HASH, PERCENT -> {
        if (spaced && TWICE_ENCODED_SPACE.isAt(line, at, to)) {
          yield put(' ', TWICE_ENCODED_SPACE.length()); // older CloudFront logs
        }
        int hex = PercentEncoding.hexByte(line, at + 1, to);
        yield hex < 0 ? put(line[at], 1) : put(hex, "%00".length());
      }
    };
  }

  private int undoBackslash(boolean json, byte[] line, int at, int to) {
    byte letter = at + 1 < to ? line[at + 1] : 0;
    int known = LETTERS.indexOf(letter);
    if (known >= 0 || (json && letter == '/')) {
      return put(known >= 0 ? MEANINGS.charAt(known) : letter, 2);
    }
    int hex = letter == 'x' ? PercentEncoding.hexByte(line, at + 2, to) : -1;
    if (hex >= 0) {
      return put(hex, "\\x00".length());
    }
    int unit = json ? codeUnit(line, at, to) : -1;
    if (unit < 0x80) {
      return unit < 0 ? put('\\', 1) : put(unit, UNICODE_ESCAPE);
    }
    int low = codeUnit(line, at + UNICODE_ESCAPE, to);
    boolean pair = low >= 0 && Character.isSurrogatePair((char) unit, (char) low);
    int codePoint = pair ? Character.toCodePoint((char) unit, (char) low) : unit;
    for (byte next : Character.toString(codePoint).getBytes(UTF_8)) {
      bytes[length++] = next;
    }
    return pair ? 2 * UNICODE_ESCAPE : UNICODE_ESCAPE;
  }

  private static int codeUnit(byte[] line, int at, int to) {
    if (at + UNICODE_ESCAPE > to || line[at] != '\\' || line[at + 1] != 'u') {
      return -1;
    }
    int high = PercentEncoding.hexByte(line, at + 2, to);
    int low = PercentEncoding.hexByte(line, at + 4, to);
    return (high | low) < 0 ? -1 : high << 8 | low;
  }

  private int put(int value, int consumed) {
    bytes[length++] = (byte) value;
    return consumed;
  }
}
