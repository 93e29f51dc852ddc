package io.footfall.parquet;

import io.footfall.batch.CountingSort;
import io.footfall.batch.TextDictionary;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The codes of one page's values, renumbered so that its dictionary holds no others. Each pass is a
 * loop with no call and no branch; several of those are quicker than one that does it all.
 */
final class PageCodes {
  private static final int LOOKS = 1 << 12;

  private int[] codes = new int[0];
  private int[] entryOfCode = new int[0];
  private int[] codeOfEntry = new int[0];
  private int entries;

  /** The array in which the caller puts the codes. */
  int[] room(int count) {
    if (codes.length < HybridCodes.padded(count)) {
      codes = new int[HybridCodes.padded(count)];
    }
    return codes;
  }

  /** Turns codes, all below a bound, into entries of the dictionary, and says how many it has. */
  int renumber(int count, int bound) {
    findEntries(count, bound);
    translate(codes, count, entryOfCode);
    return entries;
  }

  /** The same, with texts that look alike side by side, where they compress better. */
  int renumber(int count, TextDictionary texts) {
    findEntries(count, texts.size());
    int[] looks = new int[entries];
    Arrays.setAll(looks, entry -> look(texts, codeOfEntry[entry]));
    int[] order = new int[entries];
    CountingSort.sort(IntStream.range(0, entries).toArray(), entries, looks, LOOKS, order);
    int[] unsorted = Arrays.copyOf(codeOfEntry, entries);
    for (int entry = 0; entry < entries; entry++) {
      codeOfEntry[entry] = unsorted[order[entry]];
      entryOfCode[codeOfEntry[entry]] = entry;
    }
    translate(codes, count, entryOfCode);
    return entries;
  }

  /** The length and two letters stand for a path's folder and type. A true sort is too slow. */
  private static int look(TextDictionary texts, int code) {
    int start = texts.start(code);
    int length = texts.length(code);
    byte[] bytes = texts.bytes();
    return length < 2
        ? 0
        : ((length * 31 + bytes[start + 1]) * 31 + bytes[start + length - 1]) & (LOOKS - 1);
  }

  private void findEntries(int count, int bound) {
    if (entryOfCode.length < bound) {
      entryOfCode = new int[bound * 2];
      codeOfEntry = new int[entryOfCode.length];
    }
    Arrays.fill(entryOfCode, 0, bound, 0);
    markUsed(codes, count, entryOfCode);
    entries = listUsed(entryOfCode, bound, codeOfEntry);
  }

  int code(int entry) {
    return codeOfEntry[entry];
  }

  /**
   * Writes the entry of each value. Where there is just one, it need not have been given for all.
   */
  void write(int count, PageBuffer page) {
    int width = HybridCodes.width(entries);
    page.room(1).put((byte) width);
    if (entries == 1) {
      HybridCodes.writeConstant(0, count, width, page);
    } else {
      HybridCodes.write(codes, count, width, page);
    }
  }

  private static void markUsed(int[] codes, int count, int[] used) {
    for (int i = 0; i < count; i++) {
      used[codes[i]] = 1;
    }
  }

  private static int listUsed(int[] entryOfCode, int bound, int[] codeOfEntry) {
    int entries = 0;
    for (int code = 0; code < bound; code++) {
      int used = entryOfCode[code];
      entryOfCode[code] = entries;
      codeOfEntry[entries] = code;
      entries += used;
    }
    return entries;
  }

  private static void translate(int[] codes, int count, int[] translation) {
    for (int i = 0; i < count; i++) {
      codes[i] = translation[codes[i]];
    }
  }
}
