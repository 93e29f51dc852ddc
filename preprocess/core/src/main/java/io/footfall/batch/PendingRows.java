package io.footfall.batch;

import io.footfall.table.Field;
import java.util.Arrays;
import java.util.List;

/**
 * A few rows on their way into a batch. They come a row at a time and go in a column at a time,
 * which keeps one dictionary in the processor's cache and lets its look-ups overlap.
 */
public final class PendingRows {
  private static final int MOST_ROWS = 256;
  private static final int FULL_BYTES = 1 << 17;
  private static final int ABSENT = -1;
  private static final int UNLIKE = -1;

  private final Batch batch;
  private final List<Field> texts;
  private final List<Field> numbers;

  /** Row by row, the start and the end of each text in {@link #bytes}, and then each number. */
  private final long[] cells;

  private final int width;
  private int filled;
  private byte[] bytes = new byte[1 << 10];
  private int length;

  /** For each row, an earlier one that is likely to have the same texts. */
  private final int[] models = new int[MOST_ROWS];

  private final int[] sameAs = new int[MOST_ROWS];
  private final TextDictionary.Sought sought = new TextDictionary.Sought(MOST_ROWS);
  private final int[] lastRowOfKey = new int[4 * MOST_ROWS];

  /**
   * Each row gives its texts and then its numbers, in the order of these fields. Rows that agree in
   * the first text are expected to agree in others.
   */
  public PendingRows(Batch batch, List<Field> texts, List<Field> numbers) {
    this.batch = batch;
    this.texts = texts;
    this.numbers = numbers;
    this.width = texts.size() + numbers.size();
    this.cells = new long[MOST_ROWS * width];
  }

  /** Keeps bytes that hold texts, and returns what to add to a position in them. */
  public int keep(byte[] source, int from, int to) {
    int end = length + to - from;
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(end, bytes.length * 2));
    }
    System.arraycopy(source, from, bytes, length, to - from);
    length = end;
    return end - to;
  }

  public void addKeptText(int from, int to) {
    cells[filled++] = (long) from << Integer.SIZE | to;
  }

  public void addText(byte[] source, int from, int to) {
    int shift = keep(source, from, to);
    addKeptText(from + shift, to + shift);
  }

  public void addNullText() {
    cells[filled++] = ABSENT;
  }

  public void addNumber(long number) {
    cells[filled++] = number;
  }

  public void endRow() {
    if (filled == cells.length || length >= FULL_BYTES) {
      flush();
    }
  }

  /** Moves the rows into the batch. */
  public void flush() {
    int rows = filled / width;
    for (int row = 0; row < rows; row++) {
      models[row] = Math.max(0, row - 1);
    }
    for (int place = 0; place < texts.size(); place++) {
      TextColumn column = batch.text(texts.get(place));
      if (areAbsent(place)) {
        column.addNulls(rows);
        continue;
      }
      int first = column.size();
      int[] codes = column.resize(first + rows);
      compareWithModels(place, rows);
      column.dictionary().internAll(bytes, sought);
      copyCodes(rows, codes, first);
      if (place == 0) {
        chooseModels(rows, codes, first);
      }
    }
    for (int i = 0; i < numbers.size(); i++) {
      copyNumbers(texts.size() + i, rows, batch.numbers(numbers.get(i)));
    }
    filled = 0;
    length = 0;
  }

  private boolean areAbsent(int place) {
    int cell = place;
    while (cell < filled && cells[cell] == ABSENT) {
      cell += width;
    }
    return cell >= filled;
  }

  /** Leaves to the dictionary only the texts that differ from their models'. */
  private void compareWithModels(int place, int rows) {
    sought.clear();
    for (int row = 0; row < rows; row++) {
      long text = cells[row * width + place];
      int model = models[row];
      if (text == ABSENT) {
        sameAs[row] = row;
      } else if (model < row && areEqual(text, cells[model * width + place])) {
        sameAs[row] = model;
      } else {
        sameAs[row] = UNLIKE;
        sought.add(start(text), end(text));
      }
    }
  }

  private void copyCodes(int rows, int[] codes, int first) {
    Arrays.fill(codes, first, first + rows, TextDictionary.NULL);
    for (int row = 0, next = 0; row < rows; row++) {
      codes[first + row] = sameAs[row] == UNLIKE ? sought.code(next++) : codes[first + sameAs[row]];
    }
  }

  /** A model is only a guess, so keys that share a slot do no harm. */
  private void chooseModels(int rows, int[] keys, int first) {
    for (int row = 0; row < rows; row++) {
      int slot = keys[first + row] % lastRowOfKey.length;
      int last = lastRowOfKey[slot];
      models[row] = last < row && keys[first + last] == keys[first + row] ? last : models[row];
      lastRowOfKey[slot] = row;
    }
  }

  private void copyNumbers(int place, int rows, NumberColumn column) {
    int first = column.size();
    long[] values = column.resize(first + rows);
    for (int row = 0; row < rows; row++) {
      values[first + row] = cells[row * width + place];
    }
  }

  private boolean areEqual(long text, long other) {
    int size = end(text) - start(text);
    return other != ABSENT
        && size == end(other) - start(other)
        && Bytes.equal(bytes, start(text), bytes, start(other), size);
  }

  private static int start(long text) {
    return (int) (text >>> Integer.SIZE);
  }

  private static int end(long text) {
    return (int) text;
  }
}
