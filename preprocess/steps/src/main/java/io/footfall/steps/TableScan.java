package io.footfall.steps;

import io.footfall.Workers;
import io.footfall.batch.Batch;
import io.footfall.parquet.BatchReader;
import io.footfall.store.TableFiles;
import io.footfall.table.Field;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads some columns of a table's files, on this machine's threads. */
final class TableScan {
  /** Takes batches from many threads. The day is null for a table that is not divided. */
  interface Visitor {
    void accept(@Nullable LocalDate day, Batch batch);
  }

  private record DayFile(@Nullable LocalDate day, Path path) {}

  private TableScan() {}

  static void run(
      Assignment assignment,
      Table table,
      List<Field> fields,
      Predicate<Path> files,
      Visitor visitor)
      throws IOException {
    Queue<DayFile> waiting = new ConcurrentLinkedQueue<>();
    for (TableFiles.Slice slice : assignment.transaction().slices(table, day -> true)) {
      slice.files().stream()
          .filter(files)
          .forEach(file -> waiting.add(new DayFile(slice.day(), file)));
    }
    if (waiting.isEmpty()) {
      return;
    }
    Workers.runOnEach(
        Math.min(assignment.threads(), waiting.size()),
        () -> {
          try (BatchReader reader = new BatchReader(table)) {
            for (DayFile file = waiting.poll(); file != null; file = waiting.poll()) {
              LocalDate day = file.day();
              reader.read(file.path(), fields, batch -> visitor.accept(day, batch));
            }
          }
        });
  }
}
