package io.footfall.parquet;

import com.github.luben.zstd.ZstdDecompressCtx;
import io.footfall.batch.Batch;
import io.footfall.batch.TextDictionary;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Reads what {@link ChunkEncoder} wrote back into a column, codes as codes. For one thread. */
@SuppressWarnings("ByteBufferBackingArray") // a PageBuffer starts where its array does
final class ChunkDecoder implements AutoCloseable {
  private final ZstdDecompressCtx zstd = new ZstdDecompressCtx();
  private final PageBuffer page = new PageBuffer();
  private final Levels levels = new Levels();
  private int[] codes = new int[0];

  void read(byte[] chunk, Field field, Batch batch) throws IOException {
    ByteArrayInputStream pages = new ByteArrayInputStream(chunk);
    PageHeader header = Util.readPageHeader(pages);
    long[] entries = {};
    if (header.isSetDictionary_page_header()) {
      int count = header.getDictionary_page_header().getNum_values();
      ByteBuffer in = decompress(chunk, pages, header);
      if (field.type() == FieldType.TEXT) {
        readTextEntries(in, count, batch.text(field).dictionary());
      } else {
        entries = readNumberEntries(in, count, field.type());
      }
      header = Util.readPageHeader(pages);
    }
    int rows = header.getData_page_header().getNum_values();
    ByteBuffer in = decompress(chunk, pages, header);
    int present = levels.read(in, rows);
    if (field.type() == FieldType.TEXT) {
      int[] target = batch.text(field).resize(rows);
      if (present > 0) {
        readText(in, present, target);
      }
      levels.spread(target, present, rows);
    } else {
      long[] values = batch.numbers(field).resize(rows);
      if (present > 0) {
        readNumbers(in, field.type(), entries, present, values);
      }
      levels.spread(values, present, rows);
    }
  }

  @Override
  public void close() {
    zstd.close();
  }

  private ByteBuffer decompress(byte[] chunk, ByteArrayInputStream pages, PageHeader header)
      throws IOException {
    int size = header.getUncompressed_page_size();
    page.clear();
    ByteBuffer in = page.room(size + Deltas.SLACK);
    zstd.decompressByteArray(
        in.array(),
        0,
        size,
        chunk,
        chunk.length - pages.available(),
        header.getCompressed_page_size());
    pages.skipNBytes(header.getCompressed_page_size());
    return in.limit(size);
  }

  private static void readTextEntries(ByteBuffer in, int count, TextDictionary dictionary) {
    for (int i = 0; i < count; i++) {
      int length = in.getInt();
      dictionary.append(in.array(), in.position(), in.position() + length);
      in.position(in.position() + length);
    }
  }

  private static long[] readNumberEntries(ByteBuffer in, int count, FieldType type) {
    long[] entries = new long[count];
    for (int i = 0; i < count; i++) {
      entries[i] = type == FieldType.INT ? in.getInt() : in.getLong();
    }
    return entries;
  }

  private void readText(ByteBuffer in, int count, int[] target) {
    int[] entries = readCodes(in, count);
    for (int i = 0; i < count; i++) {
      target[i] = entries[i] + 1;
    }
  }

  private void readNumbers(ByteBuffer in, FieldType type, long[] entries, int count, long[] values)
      throws IOException {
    if (type == FieldType.BOOLEAN) {
      readBits(in.array(), in.position(), count, values);
    } else if (entries.length > 0) {
      lookUp(readCodes(in, count), count, entries, values);
    } else {
      Deltas.read(in, values, count);
      if (type == FieldType.TIME) {
        ParquetTypes.toSeconds(values, count);
      }
    }
  }

  private static void readBits(byte[] bits, int start, int count, long[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = bits[start + (i >>> 3)] >> (i & 7) & 1;
    }
  }

  private static void lookUp(int[] codes, int count, long[] entries, long[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = entries[codes[i]];
    }
  }

  private int[] readCodes(ByteBuffer in, int count) {
    if (codes.length < HybridCodes.padded(count)) {
      codes = new int[HybridCodes.padded(count)];
    }
    HybridCodes.read(in, in.get(), codes, count);
    return codes;
  }
}
