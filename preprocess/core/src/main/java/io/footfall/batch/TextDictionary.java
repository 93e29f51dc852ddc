package io.footfall.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Gives each distinct UTF-8 value a small code, from 1 up. Code 0 stands for NULL. */
public final class TextDictionary {
  public static final int NULL = 0;

  // The seed is random so that nobody can write log lines that all fall into one slot.
  private static final Hasher64 HASHER = Hashing.wyhashFinal4(new Random().nextLong());

  /** Where some values lie in an array and, after {@link #internAll}, their codes. */
  static final class Sought {
    private final int[] starts;
    private final int[] ends;
    private final int[] hashes;
    private final int[] codes;
    private int count;

    Sought(int most) {
      starts = new int[most];
      ends = new int[most];
      hashes = new int[most];
      codes = new int[most];
    }

    void add(int from, int to) {
      starts[count] = from;
      ends[count++] = to;
    }

    int code(int index) {
      return codes[index];
    }

    void clear() {
      count = 0;
    }
  }

  private byte[] bytes = new byte[256];
  private int[] ends = new int[16];
  private int size = 1;

  /** Open addressing: a value's hash in the high half of a slot, its code in the low half. */
  private long[] slots = new long[32];

  private int indexed = 1;
  private int generation;

  /** One more than the highest code. */
  public int size() {
    return size;
  }

  public int intern(@Nullable String text) {
    if (text == null) {
      return NULL;
    }
    byte[] encoded = text.getBytes(UTF_8);
    return intern(encoded, 0, encoded.length);
  }

  public int intern(byte[] source, int from, int to) {
    indexAppended();
    return intern(source, from, to, hash(source, from, to));
  }

  /**
   * Finds the codes of many values. The middle passes only read what the last will need. None of
   * their reads waits for another, so the processor fetches many from memory at once.
   */
  void internAll(byte[] source, Sought values) {
    indexAppended();
    int count = values.count;
    int[] hashes = values.hashes;
    int[] codes = values.codes;
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(source, values.starts[i], values.ends[i]);
    }
    for (int i = 0; i < count; i++) {
      codes[i] = (int) slots[hashes[i] & (slots.length - 1)];
    }
    for (int i = 0; i < count; i++) {
      codes[i] = bytes[Math.max(0, ends[codes[i]] - 1)];
    }
    for (int i = 0; i < count; i++) {
      codes[i] = intern(source, values.starts[i], values.ends[i], hashes[i]);
    }
  }

  private static int hash(byte[] source, int from, int to) {
    return (int) HASHER.hashBytesToLong(source, from, to - from);
  }

  private void indexAppended() {
    while (indexed < size) {
      index(indexed, hash(bytes, start(indexed), ends[indexed]));
    }
  }

  private int intern(byte[] source, int from, int to, int hash) {
    int mask = slots.length - 1;
    int index = hash & mask;
    for (long slot = slots[index]; slot != 0; slot = slots[index]) {
      if ((int) (slot >>> 32) == hash && holds((int) slot, source, from, to)) {
        return (int) slot;
      }
      index = (index + 1) & mask;
    }
    int code = append(source, from, to);
    index(code, hash);
    return code;
  }

  /** Adds a value that is known to be new. It is hashed only if {@link #intern} is called later. */
  public int append(byte[] source, int from, int to) {
    int start = ends[size - 1];
    int end = start + to - from;
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end, bytes.length * 2));
    }
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, size * 2);
    }
    System.arraycopy(source, from, bytes, start, to - from);
    ends[size] = end;
    return size++;
  }

  public @Nullable String text(int code) {
    return code == NULL ? null : new String(bytes, start(code), length(code), UTF_8);
  }

  /** The array that holds all values, valid until the next one is added. */
  public byte[] bytes() {
    return bytes;
  }

  public int start(int code) {
    return ends[code - 1];
  }

  public int length(int code) {
    return ends[code] - ends[code - 1];
  }

  public int totalLength() {
    return ends[size - 1];
  }

  public void clear() {
    if (indexed > 1) {
      Arrays.fill(slots, 0);
    }
    size = 1;
    indexed = 1;
    generation++;
  }

  /** Changes whenever codes lose their meaning. */
  int generation() {
    return generation;
  }

  int compare(int code, TextDictionary other, int otherCode) {
    return Arrays.compareUnsigned(
        bytes, start(code), ends[code], other.bytes, other.start(otherCode), other.ends[otherCode]);
  }

  private boolean holds(int code, byte[] source, int from, int to) {
    return length(code) == to - from && Bytes.equal(bytes, start(code), source, from, to - from);
  }

  private void index(int code, int hash) {
    place((long) hash << 32 | code);
    if (++indexed > slots.length / 2) {
      long[] old = slots;
      slots = new long[old.length * 2];
      for (long slot : old) {
        if (slot != 0) {
          place(slot);
        }
      }
    }
  }

  private void place(long slot) {
    int mask = slots.length - 1;
    int index = (int) (slot >>> 32) & mask;
    while (slots[index] != 0) {
      index = (index + 1) & mask;
    }
    slots[index] = slot;
  }
}
