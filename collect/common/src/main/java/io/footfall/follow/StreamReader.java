package io.footfall.follow;

import io.footfall.collect.Chunk;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Cuts a log's content into the chunks of one stream. */
final class StreamReader {
  /** How far behind the stream a copy may end and still be recognised as one. */
  private static final int RECENT_BYTES = 1 << 20;

  private final LogContent content;
  private final Deque<byte[]> recent = new ArrayDeque<>();
  private long recentLength;
  private Position position;
  private byte[] unsent = new byte[0];
  private int sentAsTail;
  private boolean atEnd;

  /** The content must have been read up to the position. */
  StreamReader(LogContent content, Position position) {
    this.content = content;
    this.position = position;
  }

  Position position() {
    return position;
  }

  /** Whether all that the file had was given, even a last line with no line end. */
  boolean hasSentAll() {
    return atEnd && sentAsTail == unsent.length;
  }

  /** The next whole lines, if there are any. The buffer has the size of the largest chunk. */
  @Nullable Chunk next(Listed file, byte[] buffer) throws IOException {
    System.arraycopy(unsent, 0, buffer, 0, unsent.length);
    int filled = content.read(buffer, unsent.length);
    atEnd = filled >= 0 && filled < buffer.length;
    if (filled < 0) {
      return null;
    }
    // A CR at the very end waits, since an LF may be part of the same line end.
    int cut =
        Chunk.endedLength(buffer, filled > 0 && buffer[filled - 1] == '\r' ? filled - 1 : filled);
    if (cut == 0 && !atEnd) {
      cut = filled;
    }
    unsent = Arrays.copyOfRange(buffer, cut, filled);
    if (cut == 0) {
      return null;
    }
    Chunk chunk = chunk(file, Arrays.copyOf(buffer, cut));
    position = position.after(chunk.bytes(), file.input());
    sentAsTail = 0;
    keepRecent(chunk.bytes());
    return chunk;
  }

  /** A last line with no line end. The position stays, so that it is sent again if it grows. */
  @Nullable Chunk tail(Listed file) {
    if (!atEnd || hasSentAll()) {
      return null;
    }
    sentAsTail = unsent.length;
    return chunk(file, unsent);
  }

  /** Whether so many bytes with this running hash are how the stream begins. */
  boolean beginsWith(long length, long hash) {
    long known = length - (position.offset() - recentLength);
    if (known < 0 || length > position.offset()) {
      return false;
    }
    for (byte[] bytes : recent) {
      hash = Chunk.extendHash(hash, bytes, (int) Math.min(known, bytes.length), bytes.length);
      known = Math.max(0, known - bytes.length);
    }
    return hash == position.hash();
  }

  private void keepRecent(byte[] bytes) {
    recent.add(bytes);
    recentLength += bytes.length;
    while (recentLength - recent.element().length >= RECENT_BYTES) {
      recentLength -= recent.remove().length;
    }
  }

  private Chunk chunk(Listed file, byte[] bytes) {
    LogInput input = file.input();
    return new Chunk(
        new Chunk.Label(
            position.stream(),
            position.offset(),
            position.hash(),
            input.site(),
            input.server(),
            file.path().toString()),
        bytes);
  }
}
