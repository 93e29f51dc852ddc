package io.footfall.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.footfall.batch.Batch;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.NumberDictionary;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;

/**
 * Encodes one column of a batch as a data page, with a dictionary page if it needs one, without
 * hashing any text again. Its buffers are reused, so it is for one thread.
 */
final class ChunkEncoder implements AutoCloseable {
  private static final int ZSTD_LEVEL = 1;
  private static final int SAMPLE = 1024;

  private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL).setChecksum(true);
  private final PageBuffer dictionaryPage = new PageBuffer();
  private final PageBuffer dataPage = new PageBuffer();
  private final PageBuffer compressed = new PageBuffer();

  private final Levels levels = new Levels();
  private final PageCodes codes = new PageCodes();
  private final NumberDictionary distinct = new NumberDictionary();
  private long[] numbers = new long[0];
  private int entries;

  void write(Batch batch, Field field, Rows rows, Statistics<?> statistics, ParquetFileWriter file)
      throws IOException {
    dictionaryPage.clear();
    dataPage.clear();
    entries = 0;
    Encoding encoding =
        field.type() == FieldType.TEXT
            ? writeText(batch.text(field), rows)
            : writeNumbers(batch.numbers(field).values(), rows, field.type());
    if (entries > 0) {
      file.writeDictionaryPage(
          new DictionaryPage(
              compress(dictionaryPage), dictionaryPage.length(), entries, Encoding.PLAIN));
    }
    file.writeDataPage(
        rows.count,
        dataPage.length(),
        compress(dataPage),
        statistics,
        rows.count,
        Encoding.RLE,
        Encoding.RLE,
        encoding);
  }

  @Override
  public void close() {
    zstd.close();
  }

  private Encoding writeText(TextColumn column, Rows rows) {
    TextDictionary dictionary = column.dictionary();
    int[] gathered = codes.room(rows.count);
    boolean alike = dictionary.size() == 1 || rows.areSurelyAlike(column.codes());
    int present;
    if (alike) {
      gathered[0] = dictionary.size() == 1 ? TextDictionary.NULL : column.codes()[rows.first()];
      present = levels.writeAlike(gathered[0] == TextDictionary.NULL, rows.count, dataPage);
    } else {
      rows.gather(column.codes(), gathered);
      present = levels.takeFrom(gathered, rows.count, dataPage);
    }
    if (present == 0) {
      return Encoding.PLAIN;
    }
    entries = codes.renumber(alike ? 1 : present, dictionary);
    writeEntries(dictionary);
    codes.write(present, dataPage);
    return Encoding.RLE_DICTIONARY;
  }

  private void writeEntries(TextDictionary dictionary) {
    for (int entry = 0; entry < entries; entry++) {
      int code = codes.code(entry);
      int length = dictionary.length(code);
      dictionaryPage
          .room(Integer.BYTES + length)
          .putInt(length)
          .put(dictionary.bytes(), dictionary.start(code), length);
    }
  }

  private Encoding writeNumbers(long[] column, Rows rows, FieldType type) throws IOException {
    if (numbers.length < rows.count) {
      numbers = new long[rows.count];
    }
    boolean alike = rows.areSurelyAlike(column);
    int present;
    if (alike) {
      present = levels.writeAlike(column[rows.first()] == NumberColumn.NULL, rows.count, dataPage);
      Arrays.fill(numbers, 0, present, column[rows.first()]);
    } else {
      rows.gather(column, numbers);
      present = levels.takeFrom(numbers, rows.count, dataPage);
    }
    if (present == 0) {
      return Encoding.PLAIN;
    }
    if (type == FieldType.BOOLEAN) {
      HybridCodes.pack(narrow(present, 0), present, 1, dataPage);
      return Encoding.PLAIN;
    }
    if (type == FieldType.TIME) {
      ParquetTypes.toMillis(numbers, present);
    }
    if (suitDeltas(type, present)) {
      Deltas.write(numbers, present, dataPage);
      return Encoding.DELTA_BINARY_PACKED;
    }
    writeEntries(codeNumbers(alike ? 1 : present), type);
    codes.write(present, dataPage);
    return Encoding.RLE_DICTIONARY;
  }

  private boolean suitDeltas(FieldType type, int count) {
    return switch (type) {
      case TIME -> true;
      case ID -> areAscending(count) || areMostlyDistinct(count);
      case BIGINT -> areMostlyDistinct(count);
      default -> false;
    };
  }

  private boolean areAscending(int count) {
    int row = 1;
    while (row < count && numbers[row - 1] <= numbers[row]) {
      row++;
    }
    return row == count;
  }

  private boolean areMostlyDistinct(int count) {
    int sample = Math.min(count, SAMPLE);
    hashNumbers(sample);
    return distinct.size() - 1 > sample * 3 / 4;
  }

  /** Returns the number that each code stands for. In a small range a number is its own code. */
  private IntToLongFunction codeNumbers(int count) {
    long lowest = Long.MAX_VALUE;
    long highest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      lowest = Math.min(lowest, numbers[i]);
      highest = Math.max(highest, numbers[i]);
    }
    if (Long.compareUnsigned(highest - lowest, 4L * count) < 0) {
      long base = lowest;
      narrow(count, base);
      entries = codes.renumber(count, (int) (highest - base + 1));
      return code -> base + code;
    }
    hashNumbers(count);
    entries = codes.renumber(count, distinct.size());
    return distinct::value;
  }

  private int[] narrow(int count, long base) {
    int[] target = codes.room(count);
    for (int i = 0; i < count; i++) {
      target[i] = (int) (numbers[i] - base);
    }
    return target;
  }

  private void hashNumbers(int count) {
    distinct.clear();
    int[] target = codes.room(count);
    for (int i = 0; i < count; i++) {
      target[i] =
          i > 0 && numbers[i] == numbers[i - 1] ? target[i - 1] : distinct.intern(numbers[i]);
    }
  }

  private void writeEntries(IntToLongFunction numberOfCode, FieldType type) {
    ByteBuffer out = dictionaryPage.room(entries * Long.BYTES);
    for (int entry = 0; entry < entries; entry++) {
      long value = numberOfCode.applyAsLong(codes.code(entry));
      if (type == FieldType.INT) {
        out.putInt(Math.toIntExact(value));
      } else {
        out.putLong(value);
      }
    }
  }

  private BytesInput compress(PageBuffer page) {
    int bound = (int) Zstd.compressBound(page.length());
    byte[] target = compressed.room(bound).array();
    return BytesInput.from(
        target, 0, zstd.compressByteArray(target, 0, bound, page.bytes(), 0, page.length()));
  }
}
