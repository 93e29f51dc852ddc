package io.footfall.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Parquet's delta encoding, as one block whose deltas take whole bytes.
 *
 * <p>The library packs each 32 deltas as tightly as the widest allows, which leaves zstd nothing to
 * find. Line numbers mostly take a small step and now and then a leap, so this is a third smaller.
 */
final class Deltas {
  /** The room needed behind a page, since a delta of any width is moved as a long. */
  static final int SLACK = Long.BYTES;

  private static final int BLOCK_MULTIPLE = 128;
  private static final int MINIBLOCKS = 1;

  /** With the least delta rounded down to this, small steps differ in their low bytes alone. */
  private static final int ROUNDING = 1 << 16;

  private Deltas() {}

  static void write(long[] numbers, int count, PageBuffer page) {
    VarInts.write(block(count), page);
    VarInts.write(MINIBLOCKS, page);
    VarInts.write(count, page);
    VarInts.writeSigned(numbers[0], page);
    if (count == 1) {
      return;
    }
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int i = 1; i < count; i++) {
      least = Math.min(least, numbers[i] - numbers[i - 1]);
      most = Math.max(most, numbers[i] - numbers[i - 1]);
    }
    least = least == most ? least : least & -ROUNDING;
    int width = Long.BYTES - Long.numberOfLeadingZeros(most - least) / Byte.SIZE;
    VarInts.writeSigned(least, page);
    int block = block(count);
    ByteBuffer out = page.room(1 + block * width + SLACK).put((byte) (width * Byte.SIZE));
    int start = out.position();
    for (int i = 0; i < block; i++) {
      out.putLong(start + i * width, i + 1 < count ? numbers[i + 1] - numbers[i] - least : 0);
    }
    out.position(start + block * width);
  }

  static void read(ByteBuffer in, long[] numbers, int count) throws IOException {
    if (VarInts.read(in) != block(count)
        || VarInts.read(in) != MINIBLOCKS
        || VarInts.read(in) != count) {
      throw new IOException("another program has written it");
    }
    long number = VarInts.readSigned(in);
    numbers[0] = number;
    if (count == 1) {
      return;
    }
    long least = VarInts.readSigned(in);
    int width = in.get() / Byte.SIZE;
    long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - width * Byte.SIZE);
    in.limit(in.limit() + SLACK);
    for (int i = 1, at = in.position(); i < count; i++, at += width) {
      number += least + (in.getLong(at) & mask);
      numbers[i] = number;
    }
  }

  private static int block(int count) {
    return (count / BLOCK_MULTIPLE + 1) * BLOCK_MULTIPLE;
  }
}
