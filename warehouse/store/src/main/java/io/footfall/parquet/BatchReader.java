package io.footfall.parquet;

import com.github.luben.zstd.ZstdException;
import com.google.common.io.ByteStreams;
import io.footfall.FootfallException;
import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.table.Field;
import io.footfall.table.Table;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * Reads the files of {@link BatchWriter}, one batch for each row group. For one thread.
 *
 * <p>Parquet's own file reader needs Hadoop, which one machine does without.
 */
public final class BatchReader implements AutoCloseable {
  private static final int TRAILER = Integer.BYTES + "PAR1".length();

  private final ChunkDecoder decoder = new ChunkDecoder();
  private final Batch batch;

  public BatchReader(Table table) {
    this.batch = new Batch(table);
  }

  public void read(Path file, List<Field> fields, BatchSink sink) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      for (RowGroup group : footer(file, channel).getRow_groups()) {
        readGroup(file, channel, group, fields);
        sink.accept(batch);
      }
    }
  }

  @Override
  public void close() {
    decoder.close();
  }

  private void readGroup(Path file, FileChannel channel, RowGroup group, List<Field> fields) {
    batch.clear();
    try {
      for (Field field : fields) {
        ColumnMetaData chunk = group.getColumns().get(field.index()).getMeta_data();
        if (!chunk.getPath_in_schema().equals(List.of(field.name()))) {
          throw new IOException("column " + field.name() + " is not in its place");
        }
        long start =
            chunk.getDictionary_page_offset() > 0
                ? chunk.getDictionary_page_offset()
                : chunk.getData_page_offset();
        decoder.read(bytesAt(channel, start, (int) chunk.getTotal_compressed_size()), field, batch);
      }
    } catch (IOException | ZstdException e) {
      throw damaged(file, e);
    }
  }

  private static FileMetaData footer(Path file, FileChannel channel) {
    try {
      long trailer = channel.size() - TRAILER;
      int length =
          ByteBuffer.wrap(bytesAt(channel, trailer, TRAILER))
              .order(ByteOrder.LITTLE_ENDIAN)
              .getInt();
      return Util.readFileMetaData(
          new ByteArrayInputStream(bytesAt(channel, trailer - length, length)));
    } catch (IOException e) {
      throw damaged(file, e);
    }
  }

  private static byte[] bytesAt(FileChannel channel, long start, int length) throws IOException {
    if (start < 0 || length < 0 || start + length > channel.size()) {
      throw new EOFException("it is cut short");
    }
    byte[] bytes = new byte[length];
    ByteStreams.readFully(Channels.newInputStream(channel.position(start)), bytes);
    return bytes;
  }

  private static FootfallException damaged(Path file, Exception cause) {
    return new FootfallException(
        "Cannot read %s: %s; restore the data folder from a backup."
            .formatted(file, cause.getMessage()),
        cause);
  }
}
