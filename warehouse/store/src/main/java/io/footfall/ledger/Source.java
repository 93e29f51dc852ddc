package io.footfall.ledger;

import io.footfall.enrich.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One log as the ledger knows it: by its content, whatever the names of the files that held it.
 *
 * @param head a hash of the start of its first line, by which candidates are found
 * @param lines how many of its lines had a line end
 * @param digest a running hash of those lines
 * @param tail a last line with no line end that counts as a hit
 */
record Source(
    int id,
    Origin origin,
    long head,
    long lines,
    long digest,
    @Nullable Tail tail,
    @Nullable Landmark landmark,
    List<MarkRange> marks) {

  /**
   * The first hit after line 1, by whose time the log's start is looked for in other logs. Line 1
   * will not do, as {@code tail -c} cuts it and {@code cat} may join it to an unended line.
   */
  record Landmark(long line, long epochSecond, byte mark) {}

  /** Enough of an unended line to recognise it once it has grown. */
  record Tail(int length, long hash, int stem, long epochSecond) {}

  /** A stretch of the marks file of a commit. */
  record MarkRange(long commit, long offset, int length) {}

  /** How many lines were taken of it. */
  long length() {
    return lines + (tail == null ? 0 : 1);
  }

  Source withOrigin(Origin changed) {
    return new Source(id, changed, head, lines, digest, tail, landmark, marks);
  }
}
