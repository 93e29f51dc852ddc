package io.footfall.parquet;

import java.nio.ByteBuffer;

/**
 * Writes Parquet's delta encoding, as one block whose deltas take whole bytes.
 *
 * <p>The library packs each 32 deltas as tightly as the widest allows, which leaves zstd nothing to
 * find. Line numbers mostly take a small step and now and then a leap, so this is a third smaller.
 */
final class Deltas {
  private static final int BLOCK_MULTIPLE = 128;

  /** With the least delta rounded down to this, small steps differ in their low bytes alone. */
  private static final int ROUNDING = 1 << 16;

  private Deltas() {}

  /** Writes each number times the scale. */
  static void write(long[] numbers, int count, long scale, PageBuffer page) {
    int block = (count / BLOCK_MULTIPLE + 1) * BLOCK_MULTIPLE;
    page.putVarInt(block);
    page.putVarInt(1);
    page.putVarInt(count);
    page.putVarInt(zigZag(numbers[0] * scale));
    if (count == 1) {
      return;
    }
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int i = 1; i < count; i++) {
      least = Math.min(least, (numbers[i] - numbers[i - 1]) * scale);
      most = Math.max(most, (numbers[i] - numbers[i - 1]) * scale);
    }
    least = least == most ? least : least & -ROUNDING;
    int width = Long.BYTES - Long.numberOfLeadingZeros(most - least) / Byte.SIZE;
    page.putVarInt(zigZag(least));
    ByteBuffer out = page.room(1 + block * width + Long.BYTES).put((byte) (width * Byte.SIZE));
    int start = out.position();
    for (int i = 0; i < block; i++) {
      out.putLong(
          start + i * width, i + 1 < count ? (numbers[i + 1] - numbers[i]) * scale - least : 0);
    }
    out.position(start + block * width);
  }

  private static long zigZag(long number) {
    return (number << 1) ^ (number >> (Long.SIZE - 1));
  }
}
