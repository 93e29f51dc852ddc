package io.footfall.threads;

import io.footfall.Progress;
import io.footfall.batch.Batch;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.LocalClock;
import io.footfall.ledger.Ledger;
import io.footfall.ledger.Ledger.StaleHit;
import io.footfall.parquet.BatchReader;
import io.footfall.parquet.BatchWriter;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Writes stored hits again, when their settings or origin have changed or a last line has grown.
 */
final class HitRewriter {
  private final Transaction transaction;
  private final Ledger ledger;
  private final Enricher enricher;
  private final ZoneId zone;
  private final List<StaleHit> staleHits;

  HitRewriter(Transaction transaction, Ledger ledger, Enricher enricher, ZoneId zone) {
    this.transaction = transaction;
    this.ledger = ledger;
    this.enricher = enricher;
    this.zone = zone;
    this.staleHits = ledger.staleHits();
  }

  void run(int threads, Progress progress) throws IOException {
    String recipe = enricher.recipe();
    boolean everything =
        ledger.originChanged()
            || (transaction.before().exists() && !recipe.equals(transaction.recipe(Hits.TABLE)));
    LocalClock clock = new LocalClock(zone);
    Set<Long> staleDays = new HashSet<>();
    staleHits.forEach(hit -> staleDays.add(clock.epochDay(hit.epochSecond())));
    Queue<Path> files =
        new ConcurrentLinkedQueue<>(
            transaction.takeHits(
                day -> everything || staleDays.contains(day.toEpochDay()), recipe));
    if (files.isEmpty()) {
      return;
    }
    if (everything) {
      progress.notice(
          "Settings or rules have changed, so the tables are rebuilt from the stored hits.");
    }
    progress.begin("Rebuilding", files.size());
    try (Workers workers = new Workers(threads, 0)) {
      for (int i = 0; i < threads; i++) {
        workers.submit(() -> rewrite(files, progress));
      }
      workers.awaitAll();
    }
  }

  private void rewrite(Queue<Path> files, Progress progress) throws IOException {
    LocalClock clock = new LocalClock(zone);
    try (BatchReader reader = new BatchReader(Hits.TABLE);
        BatchWriter writer = new BatchWriter(transaction::newFile)) {
      for (Path file = files.poll(); file != null; file = files.poll()) {
        // A grown line has the position of the hit that it replaces, but lies in a new file.
        List<StaleHit> dropped = transaction.isNew(file) ? List.of() : staleHits;
        reader.read(
            file,
            Hits.TABLE.fields(),
            hits -> {
              enricher.enrich(hits, ledger::origin);
              writer.writeHits(hits, clock, row -> !isAmong(dropped, hits, row));
            });
        progress.advance(1);
      }
      writer.finish();
    }
  }

  private static boolean isAmong(List<StaleHit> staleHits, Batch hits, int row) {
    for (StaleHit stale : staleHits) {
      if (hits.numbers(Hits.LINE_NUMBER).values()[row] == stale.lineNumber()
          && hits.numbers(Hits.SOURCE_ID).values()[row] == stale.sourceId()) {
        return true;
      }
    }
    return false;
  }
}
