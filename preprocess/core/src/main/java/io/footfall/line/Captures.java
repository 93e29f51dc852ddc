package io.footfall.line;

import io.footfall.batch.Bytes;
import io.footfall.format.NginxFormat;
import io.footfall.format.Slot;
import java.util.List;

/** The request headers that HAProxy logs as {@code {a|b}}. Only its configuration names them. */
final class Captures {
  private final Slot[] headers;

  Captures(List<String> names) {
    headers = names.stream().map(NginxFormat::header).toArray(Slot[]::new);
  }

  /** Takes the lengths of the queues and what follows them, and tells whether it is that. */
  boolean split(byte[] line, int from, int to, FoundFields found) {
    int at = Bytes.find(line, from, to, '{') + 1;
    int close = Bytes.find(line, at, to, '}');
    for (int i = 0; i < headers.length && close < to && at <= close; i++) {
      int bar = Bytes.find(line, at, close, '|');
      found.put(headers[i], at, bar);
      at = bar + 1;
    }
    return Digits.isDigit(line[from]);
  }
}
