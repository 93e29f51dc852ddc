package io.footfall.batch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in byte arrays, eight bytes at a step. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Bytes() {}

  /** The first position of an ASCII character, or {@code to} if there is none. */
  public static int find(byte[] bytes, int from, int to, char wanted) {
    long pattern = ONES * wanted;
    int position = from;
    for (; position < to && position <= bytes.length - Long.BYTES; position += Long.BYTES) {
      long found = below(word(bytes, position) ^ pattern, 1);
      if (found != 0) {
        return Math.min(to, position + firstFlagged(found));
      }
    }
    while (position < to && bytes[position] != wanted) {
      position++;
    }
    return Math.min(to, position);
  }

  /** The first position of a byte below an ASCII limit, or {@code to} if there is none. */
  public static int findBelow(byte[] bytes, int from, int to, int limit) {
    int position = from;
    for (; position <= to - Long.BYTES; position += Long.BYTES) {
      long found = below(word(bytes, position), limit);
      if (found != 0) {
        return position + firstFlagged(found);
      }
    }
    while (position < to && Byte.toUnsignedInt(bytes[position]) >= limit) {
      position++;
    }
    return position;
  }

  /** Whether the range is ASCII with no backslash, and so needs no decoding. */
  public static boolean isPlain(byte[] bytes, int from, int to) {
    long flags = 0;
    int last = to - Long.BYTES;
    if (last < from) {
      for (int position = from; position < to; position++) {
        flags |= bytes[position] == '\\' ? -1 : bytes[position];
      }
    } else {
      for (int position = from; position < last; position += Long.BYTES) {
        flags |= unplain(word(bytes, position));
      }
      flags |= unplain(word(bytes, last));
    }
    return (flags & HIGH_BITS) == 0;
  }

  private static long unplain(long word) {
    return word | ((word ^ (ONES * '\\')) - ONES);
  }

  public static boolean equal(byte[] left, int leftFrom, byte[] right, int rightFrom, int length) {
    if (length < Long.BYTES) {
      if (leftFrom <= left.length - Long.BYTES && rightFrom <= right.length - Long.BYTES) {
        long wanted = (1L << (length * Byte.SIZE)) - 1;
        return ((word(left, leftFrom) ^ word(right, rightFrom)) & wanted) == 0;
      }
      int difference = 0;
      for (int i = 0; i < length; i++) {
        difference |= left[leftFrom + i] ^ right[rightFrom + i];
      }
      return difference == 0;
    }
    int last = length - Long.BYTES;
    for (int i = 0; i < last; i += Long.BYTES) {
      if (word(left, leftFrom + i) != word(right, rightFrom + i)) {
        return false;
      }
    }
    return word(left, leftFrom + last) == word(right, rightFrom + last);
  }

  private static long word(byte[] bytes, int position) {
    return (long) WORDS.get(bytes, position);
  }

  /** Flags bytes below the limit. Only the lowest flag is sure, since a borrow can set others. */
  private static long below(long word, int limit) {
    return (word - ONES * limit) & ~word & HIGH_BITS;
  }

  private static int firstFlagged(long flags) {
    return Long.numberOfTrailingZeros(flags) >>> 3;
  }
}
