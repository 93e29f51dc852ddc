package io.footfall.batch;

/** A stable sort of rows by small codes. */
public final class CountingSort {
  private CountingSort() {}

  /**
   * Puts the rows from 0 to {@code count}, which come in some order, into {@code sorted}.
   *
   * @return for each code below the bound, where its rows end
   */
  public static int[] sort(int[] rows, int count, int[] codes, int bound, int[] sorted) {
    int[] next = new int[bound + 1];
    for (int row = 0; row < count; row++) {
      next[codes[row] + 1]++;
    }
    for (int code = 1; code < bound; code++) {
      next[code] += next[code - 1];
    }
    for (int i = 0; i < count; i++) {
      sorted[next[codes[rows[i]]]++] = rows[i];
    }
    return next;
  }
}
