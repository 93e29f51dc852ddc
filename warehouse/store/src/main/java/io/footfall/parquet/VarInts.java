package io.footfall.parquet;

import java.nio.ByteBuffer;

/** The numbers in the headers of Parquet's encodings, with seven bits to a byte. */
final class VarInts {
  private static final int MOST_BYTES = 10;

  private VarInts() {}

  static void write(long unsigned, PageBuffer page) {
    ByteBuffer out = page.room(MOST_BYTES);
    long rest = unsigned;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.put((byte) (rest | 0x80));
    }
    out.put((byte) rest);
  }

  static void writeSigned(long number, PageBuffer page) {
    write((number << 1) ^ (number >> (Long.SIZE - 1)), page);
  }

  static long read(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  static long readSigned(ByteBuffer in) {
    long zigZag = read(in);
    return (zigZag >>> 1) ^ -(zigZag & 1);
  }
}
