package io.footfall.parquet;

import java.util.Arrays;

/** A selection of a batch's rows: {@code count} indexes, from {@code from} on. */
public final class Rows {
  final int count;
  private final int[] indexes;
  private final int from;

  /** The lowest and the highest index. */
  private final int first;

  private final int last;

  public Rows(int[] indexes, int from, int count) {
    this.indexes = indexes;
    this.from = from;
    this.count = count;
    int lowest = Integer.MAX_VALUE;
    int highest = -1;
    for (int i = from; i < from + count; i++) {
      lowest = Math.min(lowest, indexes[i]);
      highest = Math.max(highest, indexes[i]);
    }
    this.first = lowest;
    this.last = highest;
  }

  int first() {
    return first;
  }

  /** A quick test. It also takes in the rows in between, so it may miss that these are alike. */
  boolean areSurelyAlike(int[] column) {
    return areDense() && Arrays.equals(column, first, last, column, first + 1, last + 1);
  }

  boolean areSurelyAlike(long[] column) {
    return areDense() && Arrays.equals(column, first, last, column, first + 1, last + 1);
  }

  void gather(int[] column, int[] target) {
    for (int i = 0; i < count; i++) {
      target[i] = column[indexes[from + i]];
    }
  }

  void gather(long[] column, long[] target) {
    for (int i = 0; i < count; i++) {
      target[i] = column[indexes[from + i]];
    }
  }

  private boolean areDense() {
    return count > 0 && last - first < 4L * count;
  }
}
