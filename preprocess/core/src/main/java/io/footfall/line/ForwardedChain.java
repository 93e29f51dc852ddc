package io.footfall.line;

import io.footfall.batch.Bytes;
import java.util.HexFormat;

/** Tells X-Forwarded-For from the other fields that servers log in its place. */
final class ForwardedChain {
  private ForwardedChain() {}

  /** Whether any entry looks like an address. The others may be {@code unknown} or invented. */
  static boolean isOne(byte[] line, Span field) {
    for (int from = field.from; from < field.to; ) {
      int comma = Bytes.find(line, from, field.to, ',');
      if (isAddresses(line, from, comma)) {
        return true;
      }
      from = comma + 1;
    }
    return false;
  }

  /** Where the last entry starts. */
  static int lastEntry(byte[] line, int from, int to) {
    int entry = from;
    for (int comma = Bytes.find(line, from, to, ','); comma < to; ) {
      entry = comma + 1;
      comma = Bytes.find(line, entry, to, ',');
    }
    while (entry > from && entry < to && (line[entry] == ' ' || line[entry] == '+')) {
      entry++;
    }
    return entry;
  }

  /** Some proxies put only a space between addresses. */
  private static boolean isAddresses(byte[] line, int from, int to) {
    int dots = 0;
    int colons = 0;
    for (int at = from; at < to; at++) {
      byte next = line[at];
      dots += next == '.' ? 1 : 0;
      colons += next == ':' ? 1 : 0;
      if (!HexFormat.isHexDigit(next) && ".:[] ".indexOf(next) < 0) {
        return false;
      }
    }
    return (dots > 0 && dots % 3 == 0) || colons >= 2;
  }
}
