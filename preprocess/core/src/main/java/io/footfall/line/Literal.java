package io.footfall.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.batch.Bytes;

/** Fixed text to look for in lines. */
final class Literal {
  private final byte[] bytes;

  Literal(String text) {
    bytes = text.getBytes(UTF_8);
  }

  int length() {
    return bytes.length;
  }

  boolean startsWith(char first) {
    return bytes.length > 0 && bytes[0] == first;
  }

  boolean isAt(byte[] line, int at, int end) {
    return end - at >= bytes.length
        && (bytes.length == 1
            ? line[at] == bytes[0]
            : Bytes.equal(line, at, bytes, 0, bytes.length));
  }

  boolean is(byte[] line, int from, int to) {
    return to - from == bytes.length && isAt(line, from, to);
  }

  /** Whether the line ends before the text does, and agrees with it that far. */
  boolean isCutAt(byte[] line, int at, int end) {
    return end - at < bytes.length && Bytes.equal(line, at, bytes, 0, end - at);
  }

  /** The first position of the text, whole or cut off by the end; else the end. */
  int findEvenCut(byte[] line, int from, int end) {
    int at = findFirstByte(line, from, end);
    while (bytes.length > 1 && at < end && !isAt(line, at, end) && !isCutAt(line, at, end)) {
      at = findFirstByte(line, at + 1, end);
    }
    return at;
  }

  /** The first position of the text, or the end. */
  int find(byte[] line, int from, int end) {
    int at = findEvenCut(line, from, end);
    return isAt(line, at, end) ? at : end;
  }

  private int findFirstByte(byte[] line, int from, int end) {
    if (bytes[0] >= 0) {
      return Bytes.find(line, from, end, (char) bytes[0]);
    }
    int at = from;
    while (at < end && line[at] != bytes[0]) {
      at++;
    }
    return at;
  }
}
