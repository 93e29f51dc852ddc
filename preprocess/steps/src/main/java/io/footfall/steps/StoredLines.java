package io.footfall.steps;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.LocalClock;
import io.footfall.enrich.Origin;
import io.footfall.history.Removal;
import io.footfall.history.Sieve;
import io.footfall.ledger.Ledger;
import io.footfall.line.RejectReason;
import io.footfall.parquet.BatchReader;
import io.footfall.parquet.BatchWriter;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Writes again those files of {@code hits} and {@code rejects} that are out of date. */
final class StoredLines {
  private final Assignment assignment;
  private final Transaction transaction;
  private final Engine engine;
  private final Ledger ledger;
  private final Enricher enricher;

  StoredLines(Assignment assignment, Engine engine, Ledger ledger, Enricher enricher) {
    this.assignment = assignment;
    this.transaction = assignment.transaction();
    this.engine = engine;
    this.ledger = ledger;
    this.enricher = enricher;
  }

  /** For a revision, which reads no log. */
  StoredLines(Assignment assignment, Engine engine) throws IOException {
    this(
        assignment,
        engine,
        new Ledger(assignment.transaction(), assignment.key()),
        new Enricher(assignment.settings(), assignment.key()));
  }

  /** Carries out a removal, and applies what has changed in the settings and the ledger. */
  void update(Survey survey) throws IOException {
    boolean everything =
        ledger.originChanged()
            || (transaction.before().exists()
                && !enricher.recipe().equals(transaction.recipe(Hits.TABLE)));
    if (everything && !transaction.slices(Hits.TABLE, day -> true).isEmpty()) {
      assignment
          .progress()
          .notice(
              "Settings or rules have changed, so the tables are rebuilt from the stored hits.");
    }
    LocalClock clock = new LocalClock(assignment.settings().timezone());
    Set<LocalDate> days = new HashSet<>(survey.days());
    ledger
        .staleHits()
        .forEach(hit -> days.add(LocalDate.ofEpochDay(clock.epochDay(hit.epochSecond()))));
    rewriteHits(day -> everything || days.contains(day), survey.removal());
    removeRejects(survey);
  }

  void rewriteHits(Predicate<LocalDate> days, Removal removal) throws IOException {
    List<HitRewriter.Input> files =
        transaction.takeHits(days, enricher.recipe()).stream()
            .map(file -> new HitRewriter.Input(file, transaction.isNew(file)))
            .toList();
    if (!files.isEmpty()) {
      engine.rewrite(
          files, new HitRewriter.Changes(ledger.origins(), ledger.staleHits(), removal), enricher);
    }
  }

  /** Cleans each stored reject again, and says how many are now hits and how many still rejects. */
  LineAccount retryRejects() throws IOException {
    List<Origin> origins = ledger.origins();
    LineAccount account = LineAccount.NONE;
    try (BatchReader reader = new BatchReader(Rejects.TABLE);
        BatchWriter writer = new BatchWriter(transaction::newFile)) {
      Cleaner cleaner =
          new Cleaner(
              assignment.settings(),
              enricher,
              writer.cleanedSink(assignment.settings().timezone(), transaction.localScratch()));
      for (Path file : transaction.takeFiles(Rejects.TABLE, day -> true)) {
        reader.open(file, Rejects.TABLE.fields());
        while (reader.advance()) {
          Batch rejects = reader.batch();
          BitSet cutOff = retry(rejects, cleaner, origins);
          enricher.maskRejects(rejects);
          RejectFilter.write(rejects, cutOff.stream(), writer);
          account = account.plus(new LineAccount(0, cutOff.cardinality(), 0, 0, 0));
        }
      }
      account = account.plus(cleaner.finish());
      writer.finish();
    }
    return account;
  }

  /** Returns the rows that it left: the kept start of a long line must not pass for all of it. */
  private static BitSet retry(Batch rejects, Cleaner cleaner, List<Origin> origins)
      throws IOException {
    BitSet cutOff = new BitSet();
    TextColumn text = rejects.text(Rejects.LINE_TEXT);
    TextDictionary lines = text.dictionary();
    TextColumn header = rejects.text(Rejects.W3C_FIELDS);
    for (int row = 0; row < text.size(); row++) {
      if (RejectReason.TOO_LONG.code().equals(rejects.text(Rejects.REASON).text(row))) {
        cutOff.set(row);
        continue;
      }
      int sourceId = (int) rejects.numbers(Rejects.SOURCE_ID).values()[row];
      String name = requireNonNull(rejects.text(Rejects.FILE).text(row));
      int start = lines.start(text.codes()[row]);
      cleaner.accept(
          new Cleaner.Log(sourceId, name, origins.get(sourceId - 1)),
          rejects.numbers(Rejects.LINE_NUMBER).values()[row],
          header.text(row),
          lines.bytes(),
          start,
          start + lines.length(text.codes()[row]));
    }
    return cutOff;
  }

  void removeRejects(Survey survey) throws IOException {
    if (survey.rejects() == 0) {
      return;
    }
    Sieve sieve = new Sieve(survey.removal(), assignment.key());
    RejectFilter.keep(
        transaction,
        rejects -> {
          BitSet kept = sieve.removedRejects(rejects);
          kept.flip(0, rejects.rows());
          return kept.stream();
        });
  }
}
