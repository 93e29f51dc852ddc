package io.footfall.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * Parquet's run-length and bit-packing hybrid, a whole column at a call.
 *
 * <p>The library's own encoder and decoder take a value at a call, which is several times slower.
 * This writes one run for a constant column, else one packed run, and leaves the rest to zstd.
 */
@SuppressWarnings("ByteBufferBackingArray") // a PageBuffer starts where its array does
final class HybridCodes {
  private static final int GROUP = 8;

  private HybridCodes() {}

  /** The bits for codes below a bound. Widths that fit bytes compress better than tight ones. */
  static int width(int bound) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, bound - 1));
    return bits <= 2 ? bits : bits <= 4 ? 4 : (bits + 7) / 8 * 8;
  }

  /** The length of an array of codes, which is read and written in whole groups. */
  static int padded(int count) {
    return count + GROUP;
  }

  static void writeConstant(int value, int count, int width, PageBuffer page) {
    VarInts.write(2L * count, page);
    ByteBuffer out = page.room(Integer.BYTES);
    for (int shift = 0; shift < width; shift += Byte.SIZE) {
      out.put((byte) (value >>> shift));
    }
  }

  static void write(int[] codes, int count, int width, PageBuffer page) {
    VarInts.write(2L * groups(count) + 1, page);
    pack(codes, count, width, page);
  }

  /** Writes just the bits, with no header. */
  static void pack(int[] codes, int count, int width, PageBuffer page) {
    int groups = groups(count);
    Arrays.fill(codes, count, groups * GROUP, 0);
    ByteBuffer out = page.room(groups * width);
    BytePacker packer = Packer.LITTLE_ENDIAN.newBytePacker(width);
    byte[] bytes = out.array();
    int start = out.position();
    for (int group = 0; group < groups; group++) {
      packer.pack8Values(codes, group * GROUP, bytes, start + group * width);
    }
    out.position(start + groups * width);
  }

  /** Reads so many codes of up to a byte if they are one run; else reads nothing and returns -1. */
  static int readIfConstant(ByteBuffer in, int count) {
    int start = in.position();
    if (VarInts.read(in) == 2L * count) {
      return Byte.toUnsignedInt(in.get());
    }
    in.position(start);
    return -1;
  }

  @SuppressWarnings("deprecation") // unpacking from an array, which is faster than from a buffer
  static void read(ByteBuffer in, int width, int[] codes, int count) {
    BytePacker packer = Packer.LITTLE_ENDIAN.newBytePacker(width);
    byte[] bytes = in.array();
    for (int done = 0; done < count; ) {
      int header = (int) VarInts.read(in);
      int length = header >>> 1;
      if ((header & 1) == 0) {
        int value = 0;
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
          value |= Byte.toUnsignedInt(in.get()) << shift;
        }
        Arrays.fill(codes, done, done + length, value);
        done += length;
      } else {
        int start = in.position();
        for (int group = 0; group < length; group++, done += GROUP) {
          packer.unpack8Values(bytes, start + group * width, codes, done);
        }
        in.position(start + length * width);
      }
    }
  }

  private static int groups(int count) {
    return (count + GROUP - 1) / GROUP;
  }
}
