package io.footfall.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.net.PercentEncoding;
import java.nio.ByteBuffer;

/** Undoes the backslash escapes that Apache and nginx put into logged text. */
final class LogEscapes {
  private static final String LETTERS = "\"\\bfnrtv";
  private static final String MEANINGS = "\"\\\b\f\n\r\t\013";

  private LogEscapes() {}

  /** The text of a field. Bytes that are not UTF-8 come back percent-encoded. */
  static String decode(byte[] line, int from, int to) {
    ByteBuffer bytes = ByteBuffer.allocate(to - from);
    int at = from;
    while (at < to) {
      byte letter = line[at] == '\\' && at + 1 < to ? line[at + 1] : 0;
      int hex = letter == 'x' ? PercentEncoding.hexByte(line, at + 2, to) : -1;
      int known = LETTERS.indexOf(letter);
      if (hex >= 0) {
        bytes.put((byte) hex);
        at += "\\x00".length();
      } else if (known >= 0) {
        bytes.put((byte) MEANINGS.charAt(known));
        at += "\\n".length();
      } else {
        bytes.put(line[at++]);
      }
    }
    return PercentEncoding.toText(bytes.flip(), UTF_8);
  }
}
