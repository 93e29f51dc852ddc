package io.footfall.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Text as a code for each row and a dictionary, so that work is done once per distinct value. */
public final class TextColumn implements Column {
  private final TextDictionary dictionary = new TextDictionary();
  private final Translation translation = new Translation(dictionary);
  private int[] codes = new int[16];
  private int size;

  @Override
  public int size() {
    return size;
  }

  public TextDictionary dictionary() {
    return dictionary;
  }

  /** The code of each row, in an array that may be longer than the column. */
  public int[] codes() {
    return codes;
  }

  public @Nullable String text(int row) {
    return dictionary.text(codes[row]);
  }

  public boolean isNull(int row) {
    return codes[row] == TextDictionary.NULL;
  }

  /** Compares values by their bytes, with NULL first. */
  public int compare(int row, TextColumn other, int otherRow) {
    if (isNull(row) || other.isNull(otherRow)) {
      return Boolean.compare(other.isNull(otherRow), isNull(row));
    }
    return dictionary.compare(codes[row], other.dictionary, other.codes[otherRow]);
  }

  public void add(@Nullable String text) {
    addCode(dictionary.intern(text));
  }

  /** Copies a value from another column. Each distinct one is looked up only once. */
  public void add(TextColumn source, int row) {
    addCode(translation.translate(source.dictionary, source.codes[row]));
  }

  public void addAll(TextColumn source, int[] rows) {
    for (int row : rows) {
      add(source, row);
    }
  }

  public void addNulls(int count) {
    int from = size;
    Arrays.fill(resize(from + count), from, from + count, TextDictionary.NULL);
  }

  public void addCode(int code) {
    if (size == codes.length) {
      codes = Arrays.copyOf(codes, size * 2);
    }
    codes[size++] = code;
  }

  /** Sets the number of rows, and returns the codes for the caller to fill. */
  public int[] resize(int rows) {
    if (rows > codes.length) {
      codes = Arrays.copyOf(codes, Math.max(rows, codes.length * 3 / 2));
    }
    size = rows;
    return codes;
  }

  void reorder(int[] rows, int[] room) {
    System.arraycopy(codes, 0, room, 0, size);
    for (int row = 0; row < size; row++) {
      codes[row] = room[rows[row]];
    }
  }

  /** Calls the function once for each distinct value and for NULL. Results are indexed by code. */
  public <T extends @Nullable Object> List<T> mapDistinct(Function<@Nullable String, T> function) {
    List<T> results = new ArrayList<>(dictionary.size());
    for (int code = 0; code < dictionary.size(); code++) {
      results.add(function.apply(dictionary.text(code)));
    }
    return results;
  }

  /** Replaces this column by a function of another's codes. The other may be this one. */
  public void derive(TextColumn source, IntFunction<@Nullable String> valueOfCode) {
    // The function may read this column's dictionary, so it runs before that is cleared.
    @Nullable String[] values = new String[source.dictionary.size()];
    Arrays.setAll(values, valueOfCode);
    dictionary.clear();
    int[] derived = new int[values.length];
    for (int code = 0; code < values.length; code++) {
      derived[code] = dictionary.intern(values[code]);
    }
    translate(source, derived);
  }

  /** Replaces this column by some of its own values, chosen by another's codes. */
  public void translate(TextColumn source, int[] codeOfCode) {
    int[] from = source.codes;
    int[] to = resize(source.size);
    for (int row = 0, rows = size; row < rows; row++) {
      to[row] = codeOfCode[from[row]];
    }
  }

  @Override
  public void clear() {
    size = 0;
    dictionary.clear();
  }
}
