package io.footfall.line;

import io.footfall.batch.Bytes;

/** Finds the end of what syslog and container runtimes put in front of a server's line. */
final class Prefixes {
  private static final Literal VERSION = new Literal("1 ");
  private static final Literal STDOUT = new Literal("stdout ");
  private static final Literal STDERR = new Literal("stderr ");
  private static final Literal POD = new Literal("[pod/");
  private static final Literal BAR = new Literal("| ");
  private static final Literal SOCKET = new Literal("unix:");
  private static final Literal BYTE_ORDER_MARK = new Literal("\uFEFF");
  private static final int SYSLOG_TIME = "Mar 10 10:00:00".length();
  private static final int ISO_TIME = "2025-03-10T10:00:00".length();
  private static final int WORDS_BEFORE_DATA = 6;

  private Prefixes() {}

  /** The position after one prefix, or {@code from} if the line has none. */
  static int skip(byte[] line, int from, int to) {
    if (to - from < "<6>x".length() || line[from] == '{' || startsWithAddress(line, from)) {
      return from;
    }
    int at = afterPriority(line, from, to);
    if (at > from) {
      return VERSION.isAt(line, at, to) ? afterRfc5424(line, at, to) : afterTag(line, at, to);
    }
    int afterTime = afterTime(line, from, to);
    if (afterTime > from) {
      if (STDOUT.isAt(line, afterTime, to) || STDERR.isAt(line, afterTime, to)) {
        return nextWord(line, nextWord(line, afterTime, to), to); // CRI: the stream and a flag
      }
      return afterTag(line, afterTime, to);
    }
    int second = nextWord(line, from, to);
    if (POD.isAt(line, from, to)) {
      return second;
    }
    return BAR.isAt(line, second, to) ? second + BAR.length() : from; // Docker Compose
  }

  /** Most lines do, and need no further look. */
  private static boolean startsWithAddress(byte[] line, int at) {
    return Digits.isDigit(line[at])
        && (line[at + 1] == '.' || line[at + 2] == '.' || line[at + 3] == '.');
  }

  private static int afterPriority(byte[] line, int from, int to) {
    if (line[from] != '<') {
      return from;
    }
    int close = Digits.end(line, from + 1, to);
    return close > from + 1 && close < to && line[close] == '>' ? close + 1 : from;
  }

  private static int afterTime(byte[] line, int at, int to) {
    if (to - at > ISO_TIME
        && Digits.end(line, at, to) == at + 4
        && line[at + 10] == 'T'
        && line[at + 13] == ':') {
      return nextWord(line, at + ISO_TIME, to);
    }
    if (to - at > SYSLOG_TIME
        && line[at + 3] == ' '
        && line[at + 9] == ':'
        && line[at + 12] == ':'
        && LogTime.month(line, at) > 0) {
      return nextWord(line, at + SYSLOG_TIME, to);
    }
    return at;
  }

  /** Passes {@code host program[pid]:}, where the host is optional. */
  private static int afterTag(byte[] line, int from, int to) {
    int word = from;
    for (int i = 0; i < 2 && word < to && line[word] != '{'; i++) {
      int stop = Bytes.find(line, word, to, ' ');
      boolean isClient = SOCKET.is(line, word, stop) || (stop > word + 1 && line[stop - 2] == ':');
      if (stop > word && line[stop - 1] == ':' && !isClient) {
        return nextWord(line, stop, to);
      }
      word = nextWord(line, stop, to);
    }
    return from;
  }

  private static int afterRfc5424(byte[] line, int from, int to) {
    int at = from;
    for (int i = 0; i < WORDS_BEFORE_DATA; i++) {
      at = nextWord(line, at, to);
    }
    while (at < to && line[at] == '[') {
      while (at < to && line[at] != ']') {
        at = line[at] == '"' ? Unescaper.findQuote(line, at + 1, to) + 1 : at + 1;
      }
      at++;
    }
    at = nextWord(line, Math.min(at, to), to);
    return BYTE_ORDER_MARK.isAt(line, at, to) ? at + BYTE_ORDER_MARK.length() : at;
  }

  private static int nextWord(byte[] line, int from, int to) {
    int at = Bytes.find(line, from, to, ' ');
    while (at < to && line[at] == ' ') {
      at++;
    }
    return at;
  }
}
