package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.clean.LineAccount;
import io.footfall.duckdb.DuckDb;
import io.footfall.enrich.HashKey;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.SqlEngine;
import io.footfall.statistics.StatisticsStep;
import io.footfall.store.DataFolder;
import io.footfall.store.Locations;
import io.footfall.store.RunLog;
import io.footfall.store.Snapshot;
import io.footfall.store.Transaction;
import io.footfall.threads.CleanStep;
import io.footfall.threads.ClickstreamStep;
import io.footfall.threads.LogFile;
import io.footfall.threads.LogFinder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Cleaning, clickstream and statistics in one transaction. Each does whatever is outstanding. */
final class Chain {
  record Result(Settings settings, LineAccount account, Snapshot state) {}

  private final Workspace workspace;
  private final Progress progress;
  private final RunLog log;

  Chain(Workspace workspace, Progress progress, RunLog log) {
    this.workspace = workspace;
    this.progress = progress;
    this.log = log;
  }

  Result run(Function<Settings, List<Settings.Input>> inputs) throws IOException, SQLException {
    DataFolder folder = workspace.folder();
    Console console = workspace.console();
    try (Transaction transaction = folder.begin(progress)) {
      SettingsText text = workspace.settingsText(transaction.before());
      Settings settings = text.parse();
      Map<String, String> ownStatistics = Catalog.readFolder(settings.statistics());
      Catalog catalog = new Catalog(ownStatistics);
      Locations locations = new Locations(settings.hadoop(), console.environment());
      List<LogFile> logs = new LogFinder(folder.root(), locations).find(inputs.apply(settings));
      transaction.recordSettings(text, ownStatistics);
      HashKey key = transaction.key(settings.key().read(console.environment()));

      // Opened first, so that a server that is down costs no work.
      try (SqlEngine sql =
          workspace.sqlEngine(settings, () -> DuckDb.bounded(transaction.localScratch()))) {
        LineAccount account =
            new CleanStep(transaction, settings, key, console.threads()).run(logs, progress);
        log.add("clean", "threads", transaction.takeRowCounts());
        new ClickstreamStep(transaction, settings, console.threads()).run(progress);
        log.add("clickstream", "threads", transaction.takeRowCounts());
        new StatisticsStep(transaction, catalog).run(sql, progress);
        log.add("statistics", sql.name(), transaction.takeRowCounts());
        Snapshot state = transaction.commit();
        sql.publish(state);
        log.add("commit", sql.name(), Map.of());
        return new Result(settings, account, state);
      }
    }
  }
}
