package io.footfall.steps;

import io.footfall.clean.Cleaner;
import io.footfall.line.LineReader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consecutive lines of one log on their way from its reader to a cleaner. Blocks are reused. */
public final class LineBlock {
  private static final int FULL_BYTES = 1 << 19;
  private static final int FULL_LINES = 1 << 13;

  /** A W3C header, which holds from one line of the block to the next header. */
  private record Header(int firstLine, String names) {}

  private final List<Header> headers = new ArrayList<>();
  private @Nullable String lastHeader;
  private byte[] bytes = new byte[1 << 10];
  private int[] ends = new int[16];
  private int count;
  private long firstNumber;

  void add(LineReader line) {
    int start = ends[count];
    int length = line.end() - line.start();
    if (start + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(start + length, bytes.length * 2));
    }
    if (count == 0) {
      firstNumber = line.number();
      headers.clear();
      lastHeader = null;
    }
    String header = line.header();
    if (header != null && !header.equals(lastHeader)) {
      headers.add(new Header(count, header));
      lastHeader = header;
    }
    if (++count == ends.length) {
      ends = Arrays.copyOf(ends, count * 2);
    }
    System.arraycopy(line.bytes(), line.start(), bytes, start, length);
    ends[count] = start + length;
  }

  boolean isFull() {
    return count == FULL_LINES || ends[count] >= FULL_BYTES;
  }

  long firstNumber() {
    return firstNumber;
  }

  public int lines() {
    return count;
  }

  /** Writes the lines in the form that {@link #fillFrom} reads. */
  public void emptyInto(DataOutput out) throws IOException {
    ByteBuffer offsets = ByteBuffer.allocate(count * Integer.BYTES);
    offsets.asIntBuffer().put(ends, 1, count);
    out.writeLong(firstNumber);
    out.writeInt(count);
    out.write(offsets.array());
    out.write(bytes, 0, ends[count]);
    out.writeInt(headers.size());
    for (Header header : headers) {
      out.writeInt(header.firstLine());
      out.writeUTF(header.names());
    }
    count = 0;
  }

  public void fillFrom(DataInput in) throws IOException {
    firstNumber = in.readLong();
    count = in.readInt();
    byte[] offsets = new byte[count * Integer.BYTES];
    in.readFully(offsets);
    ends = new int[count + 1];
    ByteBuffer.wrap(offsets).asIntBuffer().get(ends, 1, count);
    if (bytes.length < ends[count]) {
      bytes = new byte[ends[count]];
    }
    in.readFully(bytes, 0, ends[count]);
    headers.clear();
    for (int left = in.readInt(); left > 0; left--) {
      headers.add(new Header(in.readInt(), in.readUTF()));
    }
  }

  public void emptyInto(Cleaner cleaner, Cleaner.Log log) throws IOException {
    String header = null;
    for (int i = 0, next = 0; i < count; i++) {
      if (next < headers.size() && headers.get(next).firstLine() == i) {
        header = headers.get(next++).names();
      }
      cleaner.accept(log, firstNumber + i, header, bytes, ends[i], ends[i + 1]);
    }
    count = 0;
  }
}
