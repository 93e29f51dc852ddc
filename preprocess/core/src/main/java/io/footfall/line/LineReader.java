package io.footfall.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.batch.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits a stream into lines in a buffer that it reuses.
 *
 * <p>LF, CRLF and CR all end a line. Trailing blanks, a byte-order mark and the NULs that
 * copytruncate leaves at the start of a file are no part of one.
 */
public final class LineReader {
  /** The longest line that is read. A longer one is given as its first {@code LIMIT + 1} bytes. */
  public static final int LIMIT = 1 << 20;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
  private static final Literal FIELDS = new Literal("#Fields:");
  private static final int LONGEST_HEADER = 1 << 13;

  private final InputStream input;
  private byte[] buffer;
  private int filled;
  private int next;
  private boolean afterCarriageReturn;

  /** The first end is final. A live file grows, and the rest of a line is not a new one. */
  private boolean exhausted;

  private int start;
  private int end;
  private boolean ended;
  private long number;
  private @Nullable String header;

  public LineReader(InputStream input) {
    this(input, 1 << 16);
  }

  /** The buffer grows from its first size as lines need it. */
  public LineReader(InputStream input, int bufferSize) {
    this.input = input;
    this.buffer = new byte[bufferSize];
  }

  /** Reads on from just after the line end of so many lines, which may have been a CR. */
  public static LineReader resuming(
      InputStream rest, long lines, boolean afterCarriageReturn, @Nullable String header) {
    LineReader reader = new LineReader(rest);
    reader.number = lines;
    reader.afterCarriageReturn = afterCarriageReturn;
    reader.header = header;
    return reader;
  }

  /** Moves to the next line, if there is one. */
  public boolean advance() throws IOException {
    if (!skipToLine()) {
      return false;
    }
    int stop = findLineEnd(start);
    while (stop == filled) {
      filled = Math.min(filled, start + LIMIT + 1);
      int scanned = filled - start;
      if (!refill()) {
        stop = filled;
        break;
      }
      stop = findLineEnd(start + scanned);
    }
    ended = stop < filled;
    afterCarriageReturn = ended && buffer[stop] == '\r';
    next = ended ? stop + 1 : stop;
    end = Math.min(stop, start + LIMIT + 1);
    if (end - start <= LIMIT) {
      trim();
    }
    if (ended && start < end && buffer[start] == '#' && FIELDS.isAt(buffer, start, end)) {
      int names = start + FIELDS.length();
      header = new String(buffer, names, Math.min(end - names, LONGEST_HEADER), UTF_8);
    }
    number++;
    return true;
  }

  public byte[] bytes() {
    return buffer;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Whether a line end follows. Only the last line can lack one. */
  public boolean ended() {
    return ended;
  }

  /** The line's position, from 1. */
  public long number() {
    return number;
  }

  /** The names in the last W3C {@code #Fields} line so far, which govern the lines below it. */
  public @Nullable String header() {
    return header;
  }

  private boolean skipToLine() throws IOException {
    for (start = next; start < filled || refill(); start++) {
      boolean filler = buffer[start] == 0 || (afterCarriageReturn && buffer[start] == '\n');
      afterCarriageReturn = false;
      if (!filler) {
        return true;
      }
    }
    next = start;
    return false;
  }

  private int findLineEnd(int from) {
    int at = Bytes.findBelow(buffer, from, filled, '\r' + 1);
    while (at < filled && buffer[at] != '\n' && buffer[at] != '\r') {
      at = Bytes.findBelow(buffer, at + 1, filled, '\r' + 1);
    }
    return at;
  }

  private void trim() {
    int markLength = BYTE_ORDER_MARK.length;
    if (end - start >= markLength && Bytes.equal(buffer, start, BYTE_ORDER_MARK, 0, markLength)) {
      start += markLength;
    }
    while (end > start && (buffer[end - 1] == ' ' || buffer[end - 1] == '\t')) {
      end--;
    }
  }

  /** Moves the current line to the front of the buffer and reads more behind it. */
  private boolean refill() throws IOException {
    filled -= start;
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, filled);
      start = 0;
    }
    if (filled == buffer.length) {
      buffer = Arrays.copyOf(buffer, filled * 2);
    }
    int read = exhausted ? -1 : input.read(buffer, filled, buffer.length - filled);
    filled += Math.max(0, read);
    exhausted = read < 0;
    return !exhausted;
  }
}
