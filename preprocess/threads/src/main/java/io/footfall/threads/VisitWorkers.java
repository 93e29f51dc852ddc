package io.footfall.threads;

import io.footfall.Progress;
import io.footfall.Workers;
import io.footfall.batch.Batch;
import io.footfall.clickstream.ActivityExtractor;
import io.footfall.clickstream.DaySurvey;
import io.footfall.clickstream.VisitCutter;
import io.footfall.parquet.BatchReader;
import io.footfall.parquet.BatchWriter;
import io.footfall.settings.Settings;
import io.footfall.steps.ActivitySorter;
import io.footfall.steps.ClickstreamStep;
import io.footfall.store.Disk;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts the visits of some days on all threads, a day or a share of a day at a time. */
final class VisitWorkers {

  /** Below this size a day is not worth sharing out, since each share reads all of it. */
  private static final long BYTES_PER_SHARE = 8 << 20;

  private final Transaction transaction;
  private final Settings settings;
  private final int threads;

  VisitWorkers(Transaction transaction, Settings settings, int threads) {
    this.transaction = transaction;
    this.settings = settings;
    this.threads = threads;
  }

  /** A day's hits. The first of its shares to need the survey takes it for all. */
  private static final class Day {
    final LocalDate date;
    final List<Path> hits;
    private @Nullable DaySurvey survey;

    Day(LocalDate date, List<Path> hits) {
      this.date = date;
      this.hits = hits;
    }

    synchronized DaySurvey survey(Settings settings, BatchReader reader) throws IOException {
      if (survey == null) {
        survey = ClickstreamStep.survey(settings, hits, reader);
      }
      return survey;
    }
  }

  /** The visitors of one day whose id leaves {@code index} when divided by {@code count}. */
  private record Share(Day day, int index, int count) {
    boolean holds(long visitorId) {
      return count == 1 || visitorId % count == index;
    }
  }

  void run(Set<LocalDate> days, Progress progress) throws IOException {
    Queue<Share> shares = new ConcurrentLinkedQueue<>();
    for (LocalDate day : days) {
      shares.addAll(
          shareOut(
              new Day(day, transaction.files(Hits.TABLE, day::equals)), threads / days.size()));
    }
    progress.begin("Visits", shares.size());
    Workers.runOnEach(Math.min(threads, shares.size()), () -> work(shares, progress));
  }

  private static List<Share> shareOut(Day day, int spareThreads) throws IOException {
    long bytes = Disk.sizeOf(day.hits);
    int count = (int) Math.max(1, Math.min(spareThreads, bytes / BYTES_PER_SHARE));
    return IntStream.range(0, count).mapToObj(index -> new Share(day, index, count)).toList();
  }

  private void work(Queue<Share> shares, Progress progress) throws IOException {
    try (Worker worker = new Worker()) {
      for (Share share = shares.poll(); share != null; share = shares.poll()) {
        worker.cutVisits(share);
        progress.advance(1);
      }
    }
  }

  /** Keeps its buffers from day to day. */
  private final class Worker implements Closeable {
    private final BatchReader reader = new BatchReader(Hits.TABLE);
    private final BatchWriter writer = new BatchWriter(transaction::newFile);
    private final ActivitySorter sorter =
        new ActivitySorter(transaction.localScratch(), ActivitySorter.USUAL_ROWS);
    private final VisitCutter cutter = new VisitCutter(settings, this::write);
    private @Nullable LocalDate date;

    void cutVisits(Share share) throws IOException {
      date = share.day().date;
      ActivityExtractor extractor =
          new ActivityExtractor(settings, share.day().survey(settings, reader));
      for (Path file : share.day().hits) {
        reader.read(
            file,
            ActivityExtractor.INPUT,
            hits -> extractor.extract(hits, share::holds, sorter.room()));
      }
      sorter.drainTo(cutter::accept);
      cutter.finish();
      writer.finish();
    }

    private void write(Batch batch) throws IOException {
      writer.write(batch, date);
    }

    @Override
    public void close() throws IOException {
      try (reader) {
        writer.close();
      }
    }
  }
}
