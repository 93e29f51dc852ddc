package io.footfall.line;

/** Where a field lies in a line. It is reused from line to line. */
final class Span {
  int from;
  int to;

  void set(int from, int to) {
    this.from = from;
    this.to = to;
  }

  void clear() {
    to = from;
  }

  /** Whether the field is empty or a dash, which both mean NULL. */
  boolean isAbsent(byte[] line) {
    return isAbsent(line, from, to);
  }

  static boolean isAbsent(byte[] line, int from, int to) {
    return to == from || (to == from + 1 && line[from] == '-');
  }
}
