package io.footfall.threads;

import com.google.common.io.Closer;
import io.footfall.Workers;
import io.footfall.batch.BatchSink;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.enrich.Enricher;
import io.footfall.parquet.BatchWriter;
import io.footfall.settings.Settings;
import io.footfall.steps.LineBlock;
import io.footfall.steps.LineSink;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Cleans blocks of lines on all threads, each with its own batches and files. */
final class CleanerPool implements LineSink {
  /** Enough blocks to keep the cleaners busy while the reader waits for its turn on a core. */
  private static final int LEAST_BACKLOG = 32;

  private record Station(Cleaner cleaner, BatchWriter writer) {}

  private final Workers workers;
  private final List<Station> stations = new ArrayList<>();

  /** Taken from the front and put back there, so that a small import fills few files. */
  private final Deque<Station> idle = new ConcurrentLinkedDeque<>();

  private final Queue<LineBlock> spareBlocks = new ConcurrentLinkedQueue<>();

  CleanerPool(int threads, Settings settings, Enricher enricher, Transaction transaction) {
    workers = new Workers(threads, Math.max(LEAST_BACKLOG, 4 * threads));
    for (int i = 0; i < threads; i++) {
      BatchWriter writer = new BatchWriter(transaction::newFile);
      BatchSink sink = writer.cleanedSink(settings.timezone(), transaction.localScratch());
      stations.add(new Station(new Cleaner(settings, enricher, sink), writer));
    }
    idle.addAll(stations);
  }

  @Override
  public LineBlock emptyBlock() {
    LineBlock spare = spareBlocks.poll();
    return spare == null ? new LineBlock() : spare;
  }

  @Override
  public void clean(LineBlock block, Cleaner.Log log) throws IOException {
    workers.submit(
        () -> {
          Station station = idle.pop();
          block.emptyInto(station.cleaner(), log);
          idle.push(station);
          spareBlocks.add(block);
        });
  }

  @Override
  public LineAccount finish() throws IOException {
    workers.awaitAll();
    Queue<LineAccount> accounts = new ConcurrentLinkedQueue<>();
    for (Station station : stations) {
      workers.submit(
          () -> {
            accounts.add(station.cleaner().finish());
            station.writer().finish();
          });
    }
    workers.awaitAll();
    return accounts.stream().reduce(LineAccount.NONE, LineAccount::plus);
  }

  @Override
  public void close() throws IOException {
    workers.close();
    try (Closer closer = Closer.create()) {
      stations.forEach(station -> closer.register(station.writer()));
    }
  }
}
