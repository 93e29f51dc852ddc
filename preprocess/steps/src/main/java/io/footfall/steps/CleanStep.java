package io.footfall.steps;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.clean.LineAccount;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.LocalClock;
import io.footfall.ledger.Ledger;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings {@code hits} and {@code rejects} up to date with some logs and with the settings. */
public final class CleanStep {
  private final Assignment assignment;
  private final Transaction transaction;
  private final Progress progress;
  private final Engine engine;

  public CleanStep(Assignment assignment, Engine engine) {
    this.assignment = assignment;
    this.transaction = assignment.transaction();
    this.progress = assignment.progress();
    this.engine = engine;
  }

  public LineAccount run(List<LogFile> files) throws IOException {
    return run(files, null);
  }

  /** Reads a landing folder too. Once that is committed, the caller has it archive its files. */
  public LineAccount run(List<LogFile> files, @Nullable Landing landing) throws IOException {
    Ledger ledger = new Ledger(transaction, assignment.key());
    Enricher enricher = new Enricher(assignment.settings(), assignment.key());
    LineAccount account;
    progress.beginBytes("Reading", landing == null ? totalSize(files) : Progress.UNKNOWN);
    try (LineSink cleaners = engine.startCleaning(enricher);
        LandedChunks landed = new LandedChunks(transaction.localScratch(), progress);
        LogImport reading =
            new LogImport(
                assignment.threads(), ledger, cleaners, transaction.localScratch(), progress)) {
      addAll(files, reading, landed, landing != null);
      new StreamImport(ledger, reading, landed, landing, progress).run();
      account = reading.finish();
    }
    rewriteOutdatedHits(ledger, enricher);
    ledger.save();
    return account;
  }

  private void rewriteOutdatedHits(Ledger ledger, Enricher enricher) throws IOException {
    String recipe = enricher.recipe();
    boolean everything =
        ledger.originChanged()
            || (transaction.before().exists() && !recipe.equals(transaction.recipe(Hits.TABLE)));
    LocalClock clock = new LocalClock(assignment.settings().timezone());
    Set<Long> staleDays = new HashSet<>();
    ledger.staleHits().forEach(hit -> staleDays.add(clock.epochDay(hit.epochSecond())));
    List<HitRewriter.Input> files =
        transaction
            .takeHits(day -> everything || staleDays.contains(day.toEpochDay()), recipe)
            .stream()
            .map(file -> new HitRewriter.Input(file, transaction.isNew(file)))
            .toList();
    if (files.isEmpty()) {
      return;
    }
    if (everything) {
      progress.notice(
          "Settings or rules have changed, so the tables are rebuilt from the stored hits.");
    }
    engine.rewrite(files, new HitRewriter.Changes(ledger.origins(), ledger.staleHits()), enricher);
  }

  private void addAll(
      List<LogFile> files, LogImport reading, LandedChunks landed, boolean hasLanding)
      throws IOException {
    Map<LogFile, FirstLook.PassedOver> passedOver = new LinkedHashMap<>();
    boolean anyReadable = hasLanding;
    for (LogFile file : files) {
      FirstLook.PassedOver reason = reading.add(file, landed);
      if (reason == null) {
        anyReadable = true;
      } else if (file.named() && !reason.isEmpty()) {
        throw refusal(file, reason);
      } else {
        passedOver.put(file, reason);
      }
    }
    // An empty log is usual just after rotation, but with nothing else there is nothing to show.
    for (Map.Entry<LogFile, FirstLook.PassedOver> entry : passedOver.entrySet()) {
      if (!anyReadable && !transaction.before().exists()) {
        throw refusal(entry.getKey(), entry.getValue());
      }
      if (entry.getKey().named() || !entry.getValue().isEmpty()) {
        progress.notice(
            "Passed over %s: %s.".formatted(entry.getKey().name(), entry.getValue().explanation()));
      }
    }
  }

  private static FootfallException refusal(LogFile file, FirstLook.PassedOver reason) {
    return new FootfallException(
        "Cannot read %s: %s; name an access log.".formatted(file.name(), reason.explanation()));
  }

  private static long totalSize(List<LogFile> files) throws IOException {
    long total = 0;
    for (LogFile file : files) {
      long size = file.size();
      if (size == Progress.UNKNOWN) {
        return size;
      }
      total += size;
    }
    return total;
  }
}
