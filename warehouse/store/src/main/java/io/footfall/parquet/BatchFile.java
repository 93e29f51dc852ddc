package io.footfall.parquet;

import io.footfall.batch.Batch;
import io.footfall.table.Field;
import io.footfall.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;

/** A Parquet file that is being written, one row group for each batch. */
final class BatchFile implements Closeable {
  private static final int STATISTICS_LENGTH = 64;

  private final List<ColumnDescriptor> columns;
  private final ParquetFileWriter writer;

  BatchFile(Path path, Table table) throws IOException {
    MessageType schema = ParquetTypes.schema(table);
    columns = schema.getColumns();
    writer =
        new ParquetFileWriter(
            new LocalOutputFile(path),
            schema,
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            STATISTICS_LENGTH,
            STATISTICS_LENGTH,
            false);
    writer.start();
  }

  void write(Batch batch, Rows rows, ChunkEncoder encoder) throws IOException {
    writer.startBlock(rows.count);
    for (Field field : batch.table().fields()) {
      ColumnDescriptor column = columns.get(field.index());
      writer.startColumn(column, rows.count, CompressionCodecName.ZSTD);
      Statistics<?> none = Statistics.getBuilderForReading(column.getPrimitiveType()).build();
      encoder.write(batch, field, rows, none, writer);
      writer.endColumn();
    }
    writer.endBlock();
  }

  /** Writes the footer, without which the file is unreadable. */
  void finish() throws IOException {
    writer.end(Map.of());
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
