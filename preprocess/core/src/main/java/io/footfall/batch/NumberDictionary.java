package io.footfall.batch;

import java.util.Arrays;

/** Gives each distinct number a small code, from 1 up. Code 0 stands for NULL. */
public final class NumberDictionary {
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private long[] values = new long[16];
  private int[] slots = new int[64];
  private int size = 1;

  /** One more than the highest code. */
  public int size() {
    return size;
  }

  public long value(int code) {
    return values[code];
  }

  public boolean contains(long value) {
    return slots[slotOf(value)] != 0;
  }

  public int intern(long value) {
    if (value == NumberColumn.NULL) {
      return 0;
    }
    int slot = slotOf(value);
    return slots[slot] != 0 ? slots[slot] : add(value, slot);
  }

  /** Leaves room for as many numbers as it held. */
  public void clear() {
    slots = new int[Math.max(64, Integer.highestOneBit(size) * 4)];
    size = 1;
  }

  private int add(long value, int slot) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size * 2);
    }
    values[size] = value;
    slots[slot] = size++;
    if (size > slots.length / 3) {
      slots = new int[slots.length * 2];
      for (int code = 1; code < size; code++) {
        slots[slotOf(values[code])] = code;
      }
    }
    return size - 1;
  }

  private int slotOf(long value) {
    int mask = slots.length - 1;
    int slot = (int) ((value * SPREAD) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && values[slots[slot]] != value) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
