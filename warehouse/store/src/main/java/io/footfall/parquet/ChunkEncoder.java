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
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.hadoop.ParquetFileWriter;

/**
 * Encodes one column of a batch as a dictionary page and a data page, without hashing any text
 * again. Its buffers are reused, so it is for one thread.
 */
final class ChunkEncoder implements AutoCloseable {
  private static final int ZSTD_LEVEL = 1;

  private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL).setChecksum(true);
  private final PageBuffer dictionaryPage = new PageBuffer();
  private final PageBuffer dataPage = new PageBuffer();
  private final PageBuffer compressed = new PageBuffer();

  /** 1 for each row that is not NULL. */
  private int[] levels = new int[0];

  /** The dictionary entry, or the number, of each row that is not NULL. */
  private int[] codes = new int[0];

  private long[] numbers = new long[0];
  private int present;
  private int entries;

  /** For each code of a batch's dictionary, its entry in the page plus one; 0 while unused. */
  private int[] entryOfCode = new int[0];

  private int[] codeOfEntry = new int[0];

  void write(Batch batch, Field field, Rows rows, Statistics<?> statistics, ParquetFileWriter file)
      throws IOException {
    if (levels.length < HybridCodes.padded(rows.count)) {
      levels = new int[HybridCodes.padded(rows.count)];
      codes = new int[levels.length];
      numbers = new long[levels.length];
    }
    dictionaryPage.clear();
    dataPage.clear();
    entries = 0;
    if (field.type() == FieldType.TEXT) {
      gatherText(batch.text(field), rows);
    } else {
      gatherNumbers(batch.numbers(field).values(), rows);
    }
    writeLevels(rows.count);
    Encoding encoding = present == 0 ? Encoding.PLAIN : writeValues(field.type());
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

  /** Renumbers the codes so that the page holds only the values that these rows use. */
  private void gatherText(TextColumn column, Rows rows) {
    TextDictionary dictionary = column.dictionary();
    present = 0;
    if (dictionary.size() == 1) {
      return;
    }
    if (entryOfCode.length < dictionary.size()) {
      entryOfCode = new int[dictionary.size() * 2];
      codeOfEntry = new int[entryOfCode.length];
    }
    int[] source = column.codes();
    int[] indexes = rows.indexes;
    int count = 0;
    for (int i = 0; i < rows.count; i++) {
      int code = source[indexes[rows.from + i]];
      int level = code == TextDictionary.NULL ? 0 : 1;
      if (entryOfCode[code] < level) {
        addEntry(dictionary, code);
      }
      levels[i] = level;
      codes[count] = entryOfCode[code] - 1;
      count += level;
    }
    present = count;
    for (int entry = 0; entry < entries; entry++) {
      entryOfCode[codeOfEntry[entry]] = 0;
    }
  }

  private void addEntry(TextDictionary dictionary, int code) {
    int length = dictionary.length(code);
    dictionaryPage
        .room(Integer.BYTES + length)
        .putInt(length)
        .put(dictionary.bytes(), dictionary.start(code), length);
    codeOfEntry[entries++] = code;
    entryOfCode[code] = entries;
  }

  private void gatherNumbers(long[] source, Rows rows) {
    int count = 0;
    for (int i = 0; i < rows.count; i++) {
      long value = source[rows.indexes[rows.from + i]];
      int level = value == NumberColumn.NULL ? 0 : 1;
      levels[i] = level;
      numbers[count] = value;
      count += level;
    }
    present = count;
  }

  private void writeLevels(int count) {
    dataPage.room(Integer.BYTES).putInt(0);
    if (present == 0 || present == count) {
      HybridCodes.writeConstant(present == 0 ? 0 : 1, count, 1, dataPage);
    } else {
      HybridCodes.write(levels, count, 1, dataPage);
    }
    dataPage.room(0).putInt(0, dataPage.length() - Integer.BYTES);
  }

  private Encoding writeValues(FieldType type) throws IOException {
    if (type == FieldType.BOOLEAN) {
      writeBits();
      return Encoding.PLAIN;
    }
    if (type == FieldType.BIGINT) {
      writeDeltas();
      return Encoding.DELTA_BINARY_PACKED;
    }
    if (type != FieldType.TEXT) {
      codeNumbers(type);
    }
    int width = HybridCodes.width(entries);
    dataPage.room(1).put((byte) width);
    if (entries == 1) {
      HybridCodes.writeConstant(0, present, width, dataPage);
    } else {
      HybridCodes.write(codes, present, width, dataPage);
    }
    return Encoding.RLE_DICTIONARY;
  }

  private void codeNumbers(FieldType type) {
    NumberDictionary dictionary = new NumberDictionary();
    for (int i = 0; i < present; i++) {
      codes[i] =
          i > 0 && numbers[i] == numbers[i - 1] ? codes[i - 1] : dictionary.intern(numbers[i]) - 1;
    }
    entries = dictionary.size() - 1;
    ByteBuffer out = dictionaryPage.room(entries * Long.BYTES);
    for (int code = 1; code <= entries; code++) {
      long value = dictionary.value(code);
      switch (type) {
        case INT -> out.putInt(Math.toIntExact(value));
        case TIME -> out.putLong(value * ParquetTypes.MILLIS_PER_SECOND);
        default -> out.putLong(value);
      }
    }
  }

  private void writeBits() {
    byte[] bits = new byte[(present + Byte.SIZE - 1) / Byte.SIZE];
    for (int i = 0; i < present; i++) {
      bits[i >>> 3] |= (byte) (numbers[i] << (i & 7));
    }
    dataPage.room(bits.length).put(bits);
  }

  private void writeDeltas() throws IOException {
    try (ValuesWriter deltas =
        new DeltaBinaryPackingValuesWriterForLong(
            1024, 1 << 20, HeapByteBufferAllocator.getInstance())) {
      for (int i = 0; i < present; i++) {
        deltas.writeLong(numbers[i]);
      }
      byte[] encoded = deltas.getBytes().toInputStream().readAllBytes();
      dataPage.room(encoded.length).put(encoded);
    }
  }

  private BytesInput compress(PageBuffer page) {
    int bound = (int) Zstd.compressBound(page.length());
    byte[] target = compressed.room(bound).array();
    return BytesInput.from(
        target, 0, zstd.compressByteArray(target, 0, bound, page.bytes(), 0, page.length()));
  }
}
