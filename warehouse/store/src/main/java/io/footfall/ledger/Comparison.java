package io.footfall.ledger;

import static java.util.Objects.requireNonNull;

import io.footfall.line.LineReader;
import java.io.IOException;

/** Follows a file line by line beside one source, until it is clear how the two are related. */
final class Comparison {
  /** What the file is to the source. */
  enum Relation {
    /** Equal so far; if the file ends here, it is a beginning of the source. */
    UNDECIDED,
    DIFFERS,
    /** It holds all of the source, and perhaps more. */
    COVERS,
    /** It holds all of the source, and the source's unended last line has grown. */
    COVERS_WITH_LONGER_TAIL
  }

  private final Source source;
  private final LineHashes hashes;
  private final MarkCursor marks;
  private Relation relation = Relation.UNDECIDED;

  Comparison(Source source, LineHashes hashes, MarkFiles files) {
    this.source = source;
    this.hashes = hashes;
    this.marks = new MarkCursor(source, files);
  }

  /** Passes over the first lines, which are known to be equal. */
  void skipTo(Frontier frontier) {
    if (frontier.lines() == source.lines()) {
      Relation ifEqual = source.tail() == null ? Relation.COVERS : Relation.UNDECIDED;
      relation = frontier.digest() == source.digest() ? ifEqual : Relation.DIFFERS;
    }
  }

  Source source() {
    return source;
  }

  Relation relation() {
    return relation;
  }

  /** Takes the file's next line, with the digest of the file up to and including it. */
  void accept(LineReader line, long hash, long digest) throws IOException {
    if (line.number() > source.lines()) {
      relation = compareTail(line, requireNonNull(source.tail()));
      return;
    }
    boolean equal = marks.hasHash(line.number(), hash);
    boolean isLast = line.number() == source.lines();
    if (!equal || (isLast && digest != source.digest())) {
      // A copy that was taken while the line was being written is still a copy.
      relation = !line.ended() && mayShareStem(line) ? Relation.UNDECIDED : Relation.DIFFERS;
    } else if (isLast && source.tail() == null) {
      relation = Relation.COVERS;
    }
  }

  private boolean mayShareStem(LineReader line) throws IOException {
    return !LineHashes.hasLongMark(line.number()) || marks.stem(line.number()) == hashes.stem(line);
  }

  private Relation compareTail(LineReader line, Source.Tail tail) {
    int length = line.end() - line.start();
    if (length < tail.length()) {
      return !line.ended() && hashes.stem(line) == tail.stem()
          ? Relation.UNDECIDED
          : Relation.DIFFERS;
    }
    if (hashes.prefix(line, tail.length()) != tail.hash()) {
      return Relation.DIFFERS;
    }
    return length == tail.length() ? Relation.COVERS : Relation.COVERS_WITH_LONGER_TAIL;
  }
}
