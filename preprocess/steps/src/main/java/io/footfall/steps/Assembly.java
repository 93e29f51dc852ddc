package io.footfall.steps;

import io.footfall.clean.LineAccount;
import io.footfall.collect.Chunk;
import io.footfall.ledger.Frontier;
import io.footfall.ledger.StreamCursor;
import io.footfall.line.LineReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one stream from a cursor up to the first gap, joined from chunks that may be
 * repeated, overlapping and out of order.
 */
final class Assembly implements LogPasses {
  static final StreamCursor START = new StreamCursor(0, Chunk.FIRST_HASH, false, 0, null, null);

  /** A chunk without its first bytes, which another has given. */
  private record Piece(ChunkSpool.Entry chunk, int known) {}

  private final ChunkSpool spool;
  private final StreamCursor from;
  private final List<Piece> pieces = new ArrayList<>();
  private final List<ChunkSpool.Entry> waiting = new ArrayList<>();
  private long end;
  private long hash;
  private StreamCursor lastLineEnd;
  private long repeatedLines;
  private @Nullable LineReader lastPass;

  Assembly(ChunkSpool spool, Collection<ChunkSpool.Entry> chunks, StreamCursor from)
      throws IOException {
    this.spool = spool;
    this.from = from;
    this.end = from.offset();
    this.hash = from.hash();
    this.lastLineEnd = from;
    List<ChunkSpool.Entry> ordered = new ArrayList<>(chunks);
    ordered.sort(
        Comparator.comparingLong(ChunkSpool.Entry::offset)
            .thenComparingInt(chunk -> -chunk.length()));
    for (ChunkSpool.Entry chunk : ordered) {
      if (chunk.end() <= end) {
        repeatedLines += chunk.allLines();
      } else if (chunk.offset() > end || !join(chunk)) {
        waiting.add(chunk);
      }
    }
  }

  /** The label of the first chunk that adds bytes; null if none does. */
  Chunk.@Nullable Label label() {
    return pieces.isEmpty() ? null : pieces.get(0).chunk().label();
  }

  long end() {
    return end;
  }

  /** The chunks that lie beyond a gap, or do not fit what comes before them. */
  List<ChunkSpool.Entry> waiting() {
    return waiting;
  }

  /** The account of the lines that a pass does not give. */
  LineAccount leftOut() {
    return new LineAccount(
        0, 0, 0, repeatedLines, waiting.stream().mapToLong(ChunkSpool.Entry::allLines).sum());
  }

  /** Where to go on once these bytes are imported, by a pass that read them all. */
  StreamCursor cursor(@Nullable Frontier frontier) {
    return new StreamCursor(
        lastLineEnd.offset(),
        lastLineEnd.hash(),
        lastLineEnd.afterCarriageReturn(),
        Math.max(end, from.reach()),
        frontier,
        lastPass == null ? from.header() : lastPass.header());
  }

  @Override
  public LineReader look() {
    Frontier frontier = from.frontier();
    lastPass =
        LineReader.resuming(
            new Joined(),
            frontier == null ? 0 : frontier.lines(),
            from.afterCarriageReturn(),
            from.header());
    return lastPass;
  }

  @Override
  public LineReader readForTheLastTime() {
    return look();
  }

  @Override
  public void close() {
    // The spool serves other streams too.
  }

  private boolean join(ChunkSpool.Entry chunk) throws IOException {
    byte[] bytes = spool.read(chunk);
    int known = (int) (end - chunk.offset());
    Long afterErased = chunk.label().hashAfterErased();
    if (afterErased == null && Chunk.extendHash(chunk.label().hash(), bytes, 0, known) != hash) {
      return false;
    }
    int ended = Math.max(known, Chunk.endedLength(bytes, bytes.length));
    hash = afterErased == null ? Chunk.extendHash(hash, bytes, known, ended) : afterErased;
    if (ended > known) {
      long offset = chunk.offset() + ended;
      lastLineEnd = new StreamCursor(offset, hash, bytes[ended - 1] == '\r', offset, null, null);
    }
    hash = afterErased == null ? Chunk.extendHash(hash, bytes, ended, bytes.length) : hash;
    end = chunk.end();
    repeatedLines += ChunkSpool.endedLines(bytes, known);
    pieces.add(new Piece(chunk, known));
    return true;
  }

  private final class Joined extends InputStream {
    private final Iterator<Piece> unread = pieces.iterator();
    private InputStream current = InputStream.nullInputStream();

    @Override
    public int read() throws IOException {
      return current().read();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      return current().read(target, offset, length);
    }

    private InputStream current() throws IOException {
      if (current.available() == 0 && unread.hasNext()) {
        Piece piece = unread.next();
        byte[] bytes = spool.read(piece.chunk());
        current = new ByteArrayInputStream(bytes, piece.known(), bytes.length - piece.known());
      }
      return current;
    }
  }
}
