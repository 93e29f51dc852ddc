package io.footfall.steps;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.clean.LineAccount;
import io.footfall.enrich.Enricher;
import io.footfall.history.History;
import io.footfall.history.LineRange;
import io.footfall.history.Removal;
import io.footfall.ledger.Ledger;
import io.footfall.store.Transaction;
import java.io.IOException;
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
    History history = new History(transaction.before());
    LineAccount account;
    Set<String> landedLogs;
    progress.beginBytes("Reading", landing == null ? totalSize(files) : Progress.UNKNOWN);
    ImportRecorder cleaners = new ImportRecorder(engine.startCleaning(enricher));
    try (cleaners;
        LandedChunks landed = new LandedChunks(transaction.localScratch(), progress);
        LogImport reading =
            new LogImport(
                assignment.threads(),
                ledger,
                history.undone(),
                cleaners,
                transaction.localScratch(),
                progress)) {
      addAll(files, reading, landed, landing != null);
      new StreamImport(ledger, reading, landed, landing, progress).run();
      account = reading.finish();
      landedLogs = landed.logNames();
    }
    List<LineRange> copied =
        LineRange.all(new RepeatSearch(transaction, ledger, landedLogs).run(history.undone()));
    Survey repeats = Survey.of(assignment, new Removal(copied, List.of()), transaction::isNew);
    Survey unwanted =
        history.erased().isEmpty()
            ? repeats
            : Survey.of(assignment, new Removal(copied, history.erased()), transaction::isNew);
    cleaners.addTo(history, assignment, unwanted.removal());
    new StoredLines(assignment, engine, ledger, enricher).update(unwanted);
    ledger.save();
    history.save(transaction);
    return unwanted
        .withholdFrom(account)
        .plus(new LineAccount(0, 0, 0, repeats.lines(), 0, -repeats.lines()));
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
