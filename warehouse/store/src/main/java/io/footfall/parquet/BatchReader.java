package io.footfall.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import io.footfall.FootfallException;
import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.table.Field;
import io.footfall.table.Table;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Reads the files of {@link BatchWriter}, one batch for each row group. For one thread.
 *
 * <p>Parquet's own file reader needs Hadoop, which one machine does without.
 */
public final class BatchReader implements Closeable {
  private static final int TRAILER = Integer.BYTES + "PAR1".length();

  private record OpenFile(
      Path path, SeekableByteChannel channel, List<Field> fields, Queue<RowGroup> groups) {}

  private final ChunkDecoder decoder = new ChunkDecoder();
  private final Batch batch;
  private @Nullable OpenFile file;

  public BatchReader(Table table) {
    this.batch = new Batch(table);
  }

  /** The rows of any Parquet file, by its footer. */
  public static long countRows(Path path) throws IOException {
    try (SeekableByteChannel channel = Files.newByteChannel(path)) {
      return footer(path, channel).getNum_rows();
    }
  }

  /** Passes on some columns of whole files, one after another. */
  public static void readAll(Table table, List<Path> files, List<Field> fields, BatchSink sink)
      throws IOException {
    try (BatchReader reader = new BatchReader(table)) {
      for (Path file : files) {
        reader.read(file, fields, sink);
      }
    }
  }

  /** Passes on some columns of a whole file. */
  public void read(Path path, List<Field> fields, BatchSink sink) throws IOException {
    open(path, fields);
    while (advance()) {
      sink.accept(batch);
    }
  }

  public void open(Path path, List<Field> fields) throws IOException {
    open(path, fields, 0, 1);
  }

  /** Opens a piece of a file: every {@code count}th row group, from the one at {@code index}. */
  public void open(Path path, List<Field> fields, int index, int count) throws IOException {
    closeFile();
    file = new OpenFile(path, Files.newByteChannel(path), fields, new ArrayDeque<>());
    List<RowGroup> groups = footer(path, file.channel()).getRow_groups();
    for (int i = index; i < groups.size(); i += count) {
      file.groups().add(groups.get(i));
    }
  }

  /** Reads the open file's next row group into {@link #batch}, if there is one. */
  public boolean advance() {
    OpenFile open = requireNonNull(file);
    RowGroup group = open.groups().poll();
    if (group == null) {
      return false;
    }
    batch.clear();
    try {
      for (Field field : open.fields()) {
        decoder.read(chunk(open.channel(), group, field), field, batch);
      }
    } catch (IOException e) {
      throw damaged(open.path(), e);
    } catch (RuntimeException e) {
      // The decoder trusts the sizes and codes that it reads.
      throw damaged(open.path(), new IOException("it is damaged", e));
    }
    return true;
  }

  public Batch batch() {
    return batch;
  }

  @Override
  public void close() throws IOException {
    decoder.close();
    closeFile();
  }

  private void closeFile() throws IOException {
    if (file != null) {
      file.channel().close();
    }
  }

  private static byte[] chunk(SeekableByteChannel channel, RowGroup group, Field field)
      throws IOException {
    ColumnMetaData chunk = group.getColumns().get(field.index()).getMeta_data();
    if (!chunk.getPath_in_schema().equals(List.of(field.name()))) {
      throw new IOException("column " + field.name() + " is not in its place");
    }
    long start =
        chunk.getDictionary_page_offset() > 0
            ? chunk.getDictionary_page_offset()
            : chunk.getData_page_offset();
    return bytesAt(channel, start, (int) chunk.getTotal_compressed_size());
  }

  private static FileMetaData footer(Path file, SeekableByteChannel channel) {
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

  private static byte[] bytesAt(SeekableByteChannel channel, long start, int length)
      throws IOException {
    if (start < 0 || length < 0 || start + length > channel.size()) {
      throw new EOFException("it is cut short");
    }
    byte[] bytes = new byte[length];
    ByteStreams.readFully(Channels.newInputStream(channel.position(start)), bytes);
    return bytes;
  }

  private static FootfallException damaged(Path file, IOException cause) {
    return new FootfallException(
        "Cannot read %s: %s; restore the data folder from a backup."
            .formatted(file, cause.getMessage()),
        cause);
  }
}
