package io.footfall.line;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.footfall.batch.Bytes;

/** Splits a logged request into method, path, query and protocol. */
final class RequestLine {
  private static final byte[] HTTP = "HTTP/".getBytes(US_ASCII);
  private static final byte[] AFTER_SCHEME = "://".getBytes(US_ASCII);
  private static final int LONGEST_METHOD = 24;
  private static final int LONGEST_PROTOCOL = "HTTP/1.1".length();

  private RequestLine() {}

  /** Leaves all four fields empty where the request is not HTTP, such as a TLS handshake. */
  static void split(byte[] line, int from, int to, LoggedLine fields) {
    fields.method.clear();
    fields.path.clear();
    fields.query.clear();
    fields.protocol.clear();
    int methodEnd = from;
    while (methodEnd < to && isMethodCharacter(line[methodEnd])) {
      methodEnd++;
    }
    int length = methodEnd - from;
    if (length < 3 || length > LONGEST_METHOD || methodEnd == to || line[methodEnd] != ' ') {
      return;
    }
    fields.method.set(from, methodEnd);

    int targetEnd = to;
    int lastWord = to;
    while (lastWord > to - LONGEST_PROTOCOL && line[lastWord - 1] != ' ') {
      lastWord--;
    }
    if (line[lastWord - 1] == ' ' && startsWith(line, lastWord, to, HTTP)) {
      fields.protocol.set(lastWord, to);
      targetEnd = lastWord;
    }
    int target = methodEnd;
    while (target < targetEnd && line[target] == ' ') {
      target++;
    }
    while (targetEnd > target && line[targetEnd - 1] == ' ') {
      targetEnd--;
    }
    int question = Bytes.find(line, target, targetEnd, '?');
    fields.query.set(Math.min(question + 1, targetEnd), targetEnd);
    fields.path.set(target, question);
    if (target < question && line[target] != '/') {
      dropSchemeAndHost(line, fields.path);
    }
  }

  /** Varnish and proxies log a whole URL where other servers log its path. */
  private static void dropSchemeAndHost(byte[] line, Span path) {
    int colon = Bytes.find(line, path.from, path.to, ':');
    if (startsWith(line, colon, path.to, AFTER_SCHEME)) {
      int slash = Bytes.find(line, colon + AFTER_SCHEME.length, path.to, '/');
      if (slash < path.to) {
        path.set(slash, path.to);
      } else {
        // The path is empty, which means "/"; the scheme's own slash serves as that text.
        path.set(colon + 1, colon + 2);
      }
    }
  }

  private static boolean startsWith(byte[] line, int from, int to, byte[] prefix) {
    return to - from >= prefix.length && Bytes.equal(line, from, prefix, 0, prefix.length);
  }

  private static boolean isMethodCharacter(byte next) {
    return (next >= 'A' && next <= 'Z') || next == '-' || next == '_';
  }
}
