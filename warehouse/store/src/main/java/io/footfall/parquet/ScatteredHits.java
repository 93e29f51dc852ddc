package io.footfall.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.table.Hits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collection;
import java.util.UUID;

/**
 * Sets aside hits that come in no order of days, and gives them back a stretch of days at a time.
 * Written at once, each batch of them would make a tiny file for every day.
 */
final class ScatteredHits implements Closeable {
  private final ListMultimap<LocalDate, Path> filesByStretch =
      MultimapBuilder.treeKeys().arrayListValues().build();
  private final BatchWriter writer;
  private final BatchSink sink;
  private final Path folder;

  ScatteredHits(Path scratch, BatchSink sink) throws IOException {
    this.folder = Files.createTempDirectory(scratch, "footfall-scattered-");
    this.sink = sink;
    writer =
        new BatchWriter(
            (table, stretch) -> {
              Path file = folder.resolve(UUID.randomUUID().toString());
              filesByStretch.put(requireNonNull(stretch), file);
              return file;
            });
  }

  /** Takes some rows of the stretch that starts on a day. */
  void add(Batch hits, LocalDate stretch, Rows rows) throws IOException {
    writer.write(hits, stretch, rows);
  }

  /** Passes on all that was added, in batches that each hold one stretch. */
  void drain() throws IOException {
    writer.finish();
    Batch gathered = new Batch(Hits.TABLE);
    try (BatchReader reader = new BatchReader(Hits.TABLE)) {
      for (Collection<Path> files : filesByStretch.asMap().values()) {
        for (Path file : files) {
          reader.read(file, Hits.TABLE.fields(), hits -> gathered.append(hits, sink));
          Files.delete(file);
        }
        gathered.emptyInto(sink);
      }
    }
    filesByStretch.clear();
  }

  @Override
  public void close() throws IOException {
    writer.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
