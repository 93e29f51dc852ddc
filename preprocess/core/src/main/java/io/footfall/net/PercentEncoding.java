package io.footfall.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;

/** Percent-encoding that loses nothing: what is not text in the charset stays encoded. */
public final class PercentEncoding {
  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

  private PercentEncoding() {}

  /** Encodes every character. */
  public static String encode(String text) {
    return ESCAPES.formatHex(text.getBytes(UTF_8));
  }

  public static String decode(String text, Charset charset) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    byte[] bytes = text.getBytes(charset);
    int length = 0;
    for (int i = 0; i < bytes.length; i++) {
      int escaped = bytes[i] == '%' ? hexByte(bytes, i + 1, bytes.length) : -1;
      bytes[length++] = escaped < 0 ? bytes[i] : (byte) escaped;
      i += escaped < 0 ? 0 : 2;
    }
    return toText(ByteBuffer.wrap(bytes, 0, length), charset);
  }

  /** Decodes bytes, and percent-encodes those that are no text in the charset. */
  public static String toText(ByteBuffer bytes, Charset charset) {
    CharsetDecoder decoder = charset.newDecoder();
    CharBuffer text = CharBuffer.allocate(bytes.remaining() * "%00".length());
    while (decoder.decode(bytes, text, true).isError()) {
      text.put(ESCAPES.formatHex(new byte[] {bytes.get()}));
    }
    return text.flip().toString();
  }

  /** The value of two hexadecimal digits at a position, or -1. */
  public static int hexByte(byte[] bytes, int at, int end) {
    return at + 2 <= end && HexFormat.isHexDigit(bytes[at]) && HexFormat.isHexDigit(bytes[at + 1])
        ? HexFormat.fromHexDigit(bytes[at]) << 4 | HexFormat.fromHexDigit(bytes[at + 1])
        : -1;
  }
}
