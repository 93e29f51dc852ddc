package io.footfall.parquet;

import io.footfall.batch.NumberColumn;
import io.footfall.batch.TextDictionary;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Parquet's definition levels. A page opens with them, 0 for a row that is NULL and 1 for any
 * other, and then has values for those others alone. For one thread.
 */
final class Levels {
  /** Filled only if some rows are NULL and some are not. */
  private int[] levels = new int[0];

  /** Writes the levels, moves the codes that are not NULL to the front, and counts them. */
  int takeFrom(int[] codes, int rows, PageBuffer page) {
    int present = 0;
    while (present < rows && codes[present] != TextDictionary.NULL) {
      present++;
    }
    return write(present == rows ? rows : compact(codes, rows, room(rows)), rows, page);
  }

  int takeFrom(long[] numbers, int rows, PageBuffer page) {
    int present = 0;
    while (present < rows && numbers[present] != NumberColumn.NULL) {
      present++;
    }
    return write(present == rows ? rows : compact(numbers, rows, room(rows)), rows, page);
  }

  /** Writes the levels of rows that are all NULL or all not, and counts those that are not. */
  int writeAlike(boolean areNull, int rows, PageBuffer page) {
    return write(areNull ? 0 : rows, rows, page);
  }

  /** Returns the number of rows that are not NULL. */
  int read(ByteBuffer in, int rows) {
    in.position(Integer.BYTES);
    int level = HybridCodes.readIfConstant(in, rows);
    if (level >= 0) {
      return level * rows;
    }
    HybridCodes.read(in, 1, room(rows), rows);
    int present = 0;
    for (int row = 0; row < rows; row++) {
      present += levels[row];
    }
    return present;
  }

  /** Moves the codes from the front to their rows, by the levels that were read. */
  void spread(int[] codes, int present, int rows) {
    if (present == 0) {
      Arrays.fill(codes, 0, rows, TextDictionary.NULL);
    } else if (present < rows) {
      int[] isPresent = levels;
      for (int row = rows - 1, next = present; row >= 0; row--) {
        next -= isPresent[row];
        codes[row] = codes[next] * isPresent[row];
      }
    }
  }

  void spread(long[] numbers, int present, int rows) {
    if (present == 0) {
      Arrays.fill(numbers, 0, rows, NumberColumn.NULL);
    } else if (present < rows) {
      for (int row = rows - 1, next = present; row >= 0; row--) {
        numbers[row] = levels[row] == 0 ? NumberColumn.NULL : numbers[--next];
      }
    }
  }

  private static int compact(int[] codes, int rows, int[] levels) {
    int present = 0;
    for (int row = 0; row < rows; row++) {
      int code = codes[row];
      int level = Math.min(code, 1);
      levels[row] = level;
      codes[present] = code;
      present += level;
    }
    return present;
  }

  private static int compact(long[] numbers, int rows, int[] levels) {
    int present = 0;
    for (int row = 0; row < rows; row++) {
      long number = numbers[row];
      int level = number == NumberColumn.NULL ? 0 : 1;
      levels[row] = level;
      numbers[present] = number;
      present += level;
    }
    return present;
  }

  private int write(int present, int rows, PageBuffer page) {
    page.room(Integer.BYTES).putInt(0);
    if (present == 0 || present == rows) {
      HybridCodes.writeConstant(present == 0 ? 0 : 1, rows, 1, page);
    } else {
      HybridCodes.write(levels, rows, 1, page);
    }
    page.room(0).putInt(0, page.length() - Integer.BYTES);
    return present;
  }

  private int[] room(int rows) {
    if (levels.length < HybridCodes.padded(rows)) {
      levels = new int[HybridCodes.padded(rows)];
    }
    return levels;
  }
}
