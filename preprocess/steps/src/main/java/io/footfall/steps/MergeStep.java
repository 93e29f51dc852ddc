package io.footfall.steps;

import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.parquet.BatchReader;
import io.footfall.parquet.BatchWriter;
import io.footfall.store.Disk;
import io.footfall.store.TableFiles.Slice;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Merges the small files that frequent runs append to {@code hits} and {@code rejects}. The rows
 * stay the same, so no other table goes stale.
 */
public final class MergeStep {
  /** A usual block of HDFS. */
  private static final long FULL_FILE_BYTES = 128L << 20;

  private final Assignment assignment;
  private final Transaction transaction;
  private int filesRead;
  private int filesWritten;

  public MergeStep(Assignment assignment) {
    this.assignment = assignment;
    this.transaction = assignment.transaction();
  }

  /** Says what it did. */
  public String run() throws IOException {
    for (Table table : List.of(Hits.TABLE, Rejects.TABLE)) {
      List<Slice> slices = transaction.slices(table, day -> true);
      assignment.progress().begin("Merging " + table.name(), slices.size());
      for (Slice slice : slices) {
        if (isWorthMerging(slice.files())) {
          merge(table, slice);
        }
        assignment.progress().advance(1);
      }
    }
    return filesRead == 0
        ? "There are no small files to merge."
        : "Merged %d files into %d.".formatted(filesRead, filesWritten);
  }

  /** The slack keeps a large day from being written again for each late file. */
  private boolean isWorthMerging(List<Path> files) throws IOException {
    if (files.size() <= 2 || files.stream().anyMatch(transaction::isNew)) {
      return false;
    }
    return files.size() > 2 * (Disk.sizeOf(files) / FULL_FILE_BYTES + 1);
  }

  private void merge(Table table, Slice slice) throws IOException {
    transaction.takeForMerging(table, slice.day());
    Batch merged = new Batch(table);
    try (BatchReader reader = new BatchReader(table);
        BatchWriter writer =
            new BatchWriter(
                (same, day) -> {
                  filesWritten++;
                  return transaction.newFile(table, day);
                })) {
      BatchSink sink = rows -> writer.write(rows, slice.day());
      long bytes = 0;
      for (Path file : slice.files()) {
        reader.read(file, table.fields(), rows -> merged.append(rows, sink));
        filesRead++;
        bytes += Files.size(file);
        if (bytes >= FULL_FILE_BYTES) {
          merged.emptyInto(sink);
          writer.finish();
          bytes = 0;
        }
      }
      merged.emptyInto(sink);
      writer.finish();
    }
  }
}
