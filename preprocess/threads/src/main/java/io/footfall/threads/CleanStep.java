package io.footfall.threads;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.clean.LineAccount;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.HashKey;
import io.footfall.ledger.Ledger;
import io.footfall.settings.Settings;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Brings {@code hits} and {@code rejects} up to date with some logs and with the settings. */
public final class CleanStep {
  private final Transaction transaction;
  private final Settings settings;
  private final HashKey key;
  private final int threads;

  public CleanStep(Transaction transaction, Settings settings, HashKey key, int threads) {
    this.transaction = transaction;
    this.settings = settings;
    this.key = key;
    this.threads = threads;
  }

  public LineAccount run(List<LogFile> files, Progress progress) throws IOException {
    Ledger ledger = new Ledger(transaction, key);
    Enricher enricher = new Enricher(settings, key);
    LineAccount account;
    progress.beginBytes("Reading", totalSize(files));
    try (CleanerPool cleaners = new CleanerPool(threads, settings, enricher, transaction);
        LogImport reading =
            new LogImport(threads, ledger, cleaners, transaction.localScratch(), progress)) {
      addAll(files, reading, progress);
      account = reading.finish();
    }
    new HitRewriter(transaction, ledger, enricher, settings.timezone()).run(threads, progress);
    ledger.save();
    return account;
  }

  private void addAll(List<LogFile> files, LogImport reading, Progress progress)
      throws IOException {
    Map<LogFile, FirstLook.PassedOver> passedOver = new LinkedHashMap<>();
    boolean anyReadable = false;
    for (LogFile file : files) {
      FirstLook.PassedOver reason = reading.add(file);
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
