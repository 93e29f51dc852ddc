package io.footfall.ledger;

import io.footfall.clean.Cleaner;
import io.footfall.ledger.Source.Landmark;
import io.footfall.ledger.Source.MarkRange;
import io.footfall.ledger.Source.Tail;
import io.footfall.line.LineReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One reading of a file, which adds the lines that a source does not have yet. For one thread. */
public final class Extension {
  private static final int MARK_BUFFER = 1 << 20;

  /** What to do with a line. */
  public enum Verdict {
    ALREADY_IMPORTED,
    NEW,
    /** A hit with no line end, which a later file of the same run may still replace. */
    NEW_TAIL,
    PENDING
  }

  private final Source start;
  private final Frontier matched;
  private final Cleaner.Log log;
  private final LineHashes hashes;
  private final MarkFiles files;
  private final WholeHit wholeHit;
  private final Probes probes;
  private final List<MarkRange> ranges;
  private final long knownLines;

  private ByteBuffer marks = ByteBuffer.allocate(1 << 12);
  private long lines;
  private long digest;
  private @Nullable Tail tail;
  private @Nullable Landmark landmark;
  private boolean hasNewLines;

  /** The source's tail must be null if that line has grown. */
  Extension(
      Source start,
      Frontier matched,
      String name,
      LineHashes hashes,
      MarkFiles files,
      WholeHit wholeHit) {
    this.wholeHit = wholeHit;
    this.probes = new Probes(wholeHit);
    this.start = start;
    this.matched = matched;
    this.log = new Cleaner.Log(start.id(), name, start.origin());
    this.hashes = hashes;
    this.files = files;
    this.ranges = new ArrayList<>(start.marks());
    this.lines = start.lines();
    this.digest = start.digest();
    this.tail = start.tail();
    this.landmark = start.landmark();
    this.knownLines = start.length();
  }

  public Cleaner.Log log() {
    return log;
  }

  /** Takes each line of the file in turn, from the first that was matched. */
  public Verdict accept(LineReader line) throws IOException {
    if (line.number() > lines && line.ended()) {
      mark(line);
    }
    if (line.number() <= knownLines) {
      return Verdict.ALREADY_IMPORTED;
    }
    if (!line.ended()) {
      OptionalLong time = wholeHit.timeOf(line);
      if (time.isEmpty()) {
        return Verdict.PENDING;
      }
      tail =
          new Tail(
              line.end() - line.start(), hashes.whole(line), hashes.stem(line), time.getAsLong());
    }
    hasNewLines = true;
    return line.ended() ? Verdict.NEW : Verdict.NEW_TAIL;
  }

  /** How far the file went, once it has been read. */
  public Frontier frontier() {
    // With no new mark, matching saw all its ended lines, which can be fewer than the source's.
    return lines > start.lines()
        ? new Frontier(start.head(), start.id(), lines, digest)
        : new Frontier(start.head(), start.id(), matched.lines(), matched.digest());
  }

  boolean hasNewLines() {
    return hasNewLines;
  }

  List<Landmark> probes() {
    return probes.taken();
  }

  Source finish() throws IOException {
    storeMarks();
    return new Source(
        start.id(), start.origin(), start.head(), lines, digest, tail, landmark, ranges);
  }

  private void mark(LineReader line) throws IOException {
    if (marks.remaining() < LineHashes.LONG_MARK) {
      storeMarks();
      marks = ByteBuffer.allocate(MARK_BUFFER);
    }
    long hash = hashes.whole(line);
    if (LineHashes.hasLongMark(line.number())) {
      marks.putLong(hash).putInt(hashes.stem(line));
      seekLandmark(line, hash);
    } else {
      marks.put((byte) hash);
    }
    probes.offer(line, hash);
    digest = LineHashes.extendDigest(digest, hash);
    lines++;
    tail = null;
  }

  private void seekLandmark(LineReader line, long hash) {
    if (landmark == null && line.number() > 1) {
      wholeHit
          .timeOf(line)
          .ifPresent(time -> landmark = new Landmark(line.number(), time, (byte) hash));
    }
  }

  private void storeMarks() throws IOException {
    if (marks.position() > 0) {
      ranges.add(files.append(marks.array(), marks.position()));
    }
  }
}
