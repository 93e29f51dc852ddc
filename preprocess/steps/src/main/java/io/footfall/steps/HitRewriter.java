package io.footfall.steps;

import io.footfall.batch.Batch;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.HashKey;
import io.footfall.enrich.LocalClock;
import io.footfall.enrich.Origin;
import io.footfall.history.Removal;
import io.footfall.history.Sieve;
import io.footfall.ledger.Ledger.StaleHit;
import io.footfall.parquet.BatchReader;
import io.footfall.parquet.BatchWriter;
import io.footfall.table.Hits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;

/**
 * Writes stored hits again, when their settings or origin have changed, a last line has grown, or
 * some are undone or erased. For one thread.
 */
public final class HitRewriter implements Closeable {
  /**
   * A file of hits.
   *
   * @param isNew whether this run wrote it. A grown line has the position of the hit that it
   *     replaces, and only its file tells them apart.
   */
  public record Input(Path file, boolean isNew) {}

  /** The origin of each source, in the order of their numbers, and the hits that must go. */
  public record Changes(List<Origin> origins, List<StaleHit> staleHits, Removal removal) {}

  private final BatchReader reader = new BatchReader(Hits.TABLE);
  private final Changes changes;
  private final Sieve sieve;
  private final Enricher enricher;
  private final LocalClock clock;
  private final BatchWriter writer;

  public HitRewriter(
      Changes changes, HashKey key, Enricher enricher, ZoneId zone, BatchWriter writer) {
    this.changes = changes;
    this.sieve = new Sieve(changes.removal(), key);
    this.enricher = enricher;
    this.clock = new LocalClock(zone);
    this.writer = writer;
  }

  /** Rewrites a piece of a file, as {@link BatchReader#open(Path, List, int, int)} cuts it. */
  public void rewrite(Input input, int index, int count) throws IOException {
    reader.open(input.file(), Hits.TABLE.fields(), index, count);
    while (reader.advance()) {
      Batch hits = reader.batch();
      BitSet removed = sieve.removedHits(hits);
      sieve.redact(hits);
      enricher.enrich(hits, source -> changes.origins().get(source - 1));
      writer.writeHits(
          hits, clock, row -> !removed.get(row) && (input.isNew() || !isStale(hits, row)));
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private boolean isStale(Batch hits, int row) {
    for (StaleHit stale : changes.staleHits()) {
      if (hits.numbers(Hits.LINE_NUMBER).values()[row] == stale.lineNumber()
          && hits.numbers(Hits.SOURCE_ID).values()[row] == stale.sourceId()) {
        return true;
      }
    }
    return false;
  }
}
