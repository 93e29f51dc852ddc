package io.footfall.line;

import io.footfall.batch.Bytes;

/** Splits a logged request into method, path, query and protocol. */
final class RequestLine {
  private static final Literal HTTP = new Literal("HTTP/");
  private static final Literal AFTER_SCHEME = new Literal("://");
  private static final int LONGEST_METHOD = 24;
  private static final int LONGEST_PROTOCOL = "HTTP/1.1".length();

  private RequestLine() {}

  /** Leaves all four fields empty where the request is not HTTP, such as a TLS handshake. */
  static void split(byte[] line, int from, int to, LoggedLine fields) {
    fields.method.clear();
    fields.path.clear();
    fields.query.clear();
    fields.protocol.clear();
    fields.authority.clear();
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
    if (line[lastWord - 1] == ' ' && HTTP.isAt(line, lastWord, to)) {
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
    splitTarget(line, target, targetEnd, fields);
  }

  /** Sets the path, the query and the authority. */
  static void splitTarget(byte[] line, int target, int targetEnd, LoggedLine fields) {
    fields.authority.clear();
    int question = Bytes.find(line, target, targetEnd, '?');
    fields.query.set(Math.min(question + 1, targetEnd), targetEnd);
    fields.path.set(target, question);
    if (target < question && line[target] != '/') {
      dropSchemeAndHost(line, fields.path, fields.authority);
    }
  }

  /** Varnish and proxies log a whole URL where other servers log its path. */
  private static void dropSchemeAndHost(byte[] line, Span path, Span authority) {
    int colon = Bytes.find(line, path.from, path.to, ':');
    if (AFTER_SCHEME.isAt(line, colon, path.to)) {
      int slash = Bytes.find(line, colon + AFTER_SCHEME.length(), path.to, '/');
      authority.set(colon + AFTER_SCHEME.length(), slash);
      if (slash < path.to) {
        path.set(slash, path.to);
      } else {
        // The path is empty, which means "/"; the scheme's own slash serves as that text.
        path.set(colon + 1, colon + 2);
      }
    }
  }

  private static boolean isMethodCharacter(byte next) {
    return (next >= 'A' && next <= 'Z') || next == '-' || next == '_';
  }
}
