package io.footfall.ledger;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.footfall.batch.Bytes;
import io.footfall.enrich.HashKey;
import io.footfall.line.LineReader;

/**
 * The hashes by which the ledger recognises lines that it does not keep.
 *
 * <p>Each line leaves a mark. Different logs often start alike, so the first lines have long marks.
 * After that one byte a line tells a shorter copy from a log that goes its own way.
 */
final class LineHashes {
  private static final int LINES_WITH_LONG_MARKS = 256;
  static final int LONG_MARK = Long.BYTES + Integer.BYTES;

  /** Shorter than any hit, so that it stays the same when a first line grows. */
  private static final int HEAD_LENGTH = 40;

  private final Hasher64 hasher;

  LineHashes(HashKey key) {
    this.hasher = Hashing.komihash5_0(key.hash("line hashes"));
  }

  long whole(LineReader line) {
    return prefix(line, Integer.MAX_VALUE);
  }

  long prefix(LineReader line, int length) {
    return hasher.hashBytesToLong(
        line.bytes(), line.start(), Math.min(length, line.end() - line.start()));
  }

  long head(LineReader firstLine) {
    long start = prefix(firstLine, HEAD_LENGTH);
    return firstLine.ended()
        ? Heads.ofEndedLine(start, whole(firstLine))
        : Heads.ofUnendedLine(start);
  }

  /** A hash of client, time and request, which a line shares with any cut of it that is a hit. */
  int stem(LineReader line) {
    if (line.end() > line.start() && line.bytes()[line.end() - 1] == '}') {
      return (int) whole(line); // No cut of a JSON object is a hit.
    }
    int open = Bytes.find(line.bytes(), line.start(), line.end(), '"');
    int close = Bytes.find(line.bytes(), open + 1, line.end(), '"');
    return (int) prefix(line, close - line.start());
  }

  static boolean hasLongMark(long line) {
    return line <= LINES_WITH_LONG_MARKS;
  }

  /** The bytes that the marks of a log's first lines take. */
  static long lengthOfMarks(long lines) {
    return lines + Math.min(lines, LINES_WITH_LONG_MARKS) * (LONG_MARK - 1);
  }

  static long extendDigest(long digest, long lineHash) {
    return digest * 0x9E3779B97F4A7C15L + lineHash;
  }
}
