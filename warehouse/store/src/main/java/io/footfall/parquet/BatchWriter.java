package io.footfall.parquet;

import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.batch.CountingSort;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.NumberDictionary;
import io.footfall.batch.TextColumn;
import io.footfall.enrich.LocalClock;
import io.footfall.table.Hits;
import io.footfall.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes batches into the Parquet files of their tables and days. For one thread. */
public final class BatchWriter implements Closeable {
  /** A power of two, by which days are rounded. */
  private static final int MOST_OPEN_FILES = 64;

  private static final int SCATTERED_RETURNS = 8;

  /** Names the files. The day is null for a table that is not divided. */
  @FunctionalInterface
  public interface NewFiles {
    Path newFile(Table table, @Nullable LocalDate day) throws IOException;
  }

  private interface GroupSink {
    void accept(Batch hits, LocalDate day, Rows rows) throws IOException;
  }

  private record Partition(String table, @Nullable LocalDate day) {}

  private final NewFiles files;
  private final ChunkEncoder encoder = new ChunkEncoder();

  /** The least recently written comes first. */
  private final Map<Partition, BatchFile> open = new LinkedHashMap<>(16, 0.75f, true);

  private @Nullable ScatteredHits scattered;
  private int[] order = new int[0];
  private int[] byVisitor = new int[0];
  private int[] days = new int[0];

  public BatchWriter(NewFiles files) {
    this.files = files;
  }

  /** Writes all rows to one day. */
  public void write(Batch batch, @Nullable LocalDate day) throws IOException {
    int rows = batch.rows();
    makeRoom(rows);
    for (int row = 0; row < rows; row++) {
      order[row] = row;
    }
    write(batch, day, new Rows(order, 0, rows));
  }

  /** Writes some rows as one row group. */
  public void write(Batch batch, @Nullable LocalDate day, Rows rows) throws IOException {
    Partition partition = new Partition(batch.table().name(), day);
    BatchFile file = open.get(partition);
    if (file == null) {
      if (open.size() == MOST_OPEN_FILES) {
        finishOldest();
      }
      file = new BatchFile(files.newFile(batch.table(), day), batch.table());
      open.put(partition, file);
    }
    file.write(batch, rows, encoder);
  }

  /** Writes each chosen hit to the day that its time falls on. */
  public void writeHits(Batch hits, LocalClock clock, IntPredicate chosen) throws IOException {
    writeGroups(hits, findDays(hits, clock, chosen, 1), this::write);
  }

  /** Takes what cleaning gives: hits, which go to their days, and rejects. */
  public BatchSink cleanedSink(ZoneId zone, Path localScratch) {
    LocalClock clock = new LocalClock(zone);
    return batch -> {
      if (!batch.table().byDay()) {
        write(batch, null);
        return;
      }
      NumberDictionary distinctDays = findDays(batch, clock, row -> true, 1);
      if (!areScattered(batch.rows(), distinctDays.size() - 1)) {
        writeGroups(batch, distinctDays, this::write);
        return;
      }
      if (scattered == null) {
        scattered = new ScatteredHits(localScratch, hits -> writeHits(hits, clock, row -> true));
      }
      writeGroups(batch, findDays(batch, clock, row -> true, MOST_OPEN_FILES), scattered::add);
    };
  }

  /** Gives each row the code of its day, rounded down to a multiple of {@code stretch}. */
  private NumberDictionary findDays(
      Batch hits, LocalClock clock, IntPredicate chosen, int stretch) {
    int rows = hits.rows();
    makeRoom(rows);
    long[] times = hits.numbers(Hits.HIT_TIME).values();
    NumberDictionary distinctDays = new NumberDictionary();
    for (int row = 0; row < rows; row++) {
      days[row] =
          distinctDays.intern(
              chosen.test(row) ? clock.epochDay(times[row]) & -stretch : NumberColumn.NULL);
    }
    return distinctDays;
  }

  /** Whether there are more days than open files, and each comes back again and again. */
  private boolean areScattered(int rows, int distinctDays) {
    return distinctDays > MOST_OPEN_FILES
        && IntStream.range(1, rows).filter(row -> days[row] != days[row - 1]).count()
            > (long) SCATTERED_RETURNS * distinctDays;
  }

  private void writeGroups(Batch hits, NumberDictionary distinctDays, GroupSink sink)
      throws IOException {
    int rows = hits.rows();
    // A visitor's hits share half of their columns, which shrink to runs once they lie together.
    Arrays.setAll(byVisitor, row -> row);
    sort(byVisitor, hits.text(Hits.IP), order);
    sort(order, hits.text(Hits.USER_AGENT), byVisitor);
    // The rows that were not chosen gather under code 0.
    int[] next = CountingSort.sort(byVisitor, rows, days, distinctDays.size(), order);
    for (int code = 1; code < distinctDays.size(); code++) {
      LocalDate day = LocalDate.ofEpochDay(distinctDays.value(code));
      sink.accept(hits, day, new Rows(order, next[code - 1], next[code] - next[code - 1]));
    }
  }

  private static void sort(int[] rows, TextColumn by, int[] sorted) {
    CountingSort.sort(rows, by.size(), by.codes(), by.dictionary().size(), sorted);
  }

  /** Completes the files. Closing without this leaves them unreadable. */
  public void finish() throws IOException {
    if (scattered != null) {
      scattered.drain();
    }
    while (!open.isEmpty()) {
      finishOldest();
    }
  }

  @Override
  public void close() throws IOException {
    encoder.close();
    if (scattered != null) {
      scattered.close();
    }
    for (BatchFile file : open.values()) {
      file.close();
    }
  }

  private void finishOldest() throws IOException {
    Iterator<BatchFile> oldest = open.values().iterator();
    oldest.next().finish();
    oldest.remove();
  }

  private void makeRoom(int rows) {
    if (order.length < rows) {
      order = new int[rows];
      byVisitor = new int[rows];
      days = new int[rows];
    }
  }
}
