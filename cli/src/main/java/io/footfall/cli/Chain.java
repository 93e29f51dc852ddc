package io.footfall.cli;

import io.footfall.Part;
import io.footfall.Progress;
import io.footfall.clean.LineAccount;
import io.footfall.duckdb.DuckDb;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.SqlEngine;
import io.footfall.statistics.StatisticsStep;
import io.footfall.steps.Assignment;
import io.footfall.steps.CleanStep;
import io.footfall.steps.ClickstreamStep;
import io.footfall.steps.Engine;
import io.footfall.steps.Expiry;
import io.footfall.steps.Landing;
import io.footfall.steps.LogFile;
import io.footfall.steps.LogFinder;
import io.footfall.steps.Revision;
import io.footfall.store.DataFolder;
import io.footfall.store.Locations;
import io.footfall.store.RunLog;
import io.footfall.store.Snapshot;
import io.footfall.store.Transaction;
import io.footfall.threads.ThreadEngine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
    return run(inputs, null);
  }

  /** Runs the chain with a revision in place of the cleaning step. */
  Result revise(Revision revision) throws IOException, SQLException {
    return run(settings -> List.of(), revision);
  }

  private Result run(Function<Settings, List<Settings.Input>> inputs, @Nullable Revision revision)
      throws IOException, SQLException {
    DataFolder folder = workspace.folder();
    Console console = workspace.console();
    try (Transaction transaction = folder.begin(progress)) {
      SettingsText text = workspace.settingsText(transaction.before());
      Assignment assignment =
          Assignment.of(transaction, text, console.environment(), console.threads(), progress);
      Settings settings = assignment.settings();
      Map<String, String> ownStatistics = Catalog.readFolder(settings.statistics());
      Catalog catalog = new Catalog(ownStatistics);
      Locations locations = new Locations(settings.hadoop(), console.environment());
      List<LogFile> logs = new LogFinder(folder.root(), locations).find(inputs.apply(settings));
      String landed = settings.collect().landing();
      Landing landing =
          landed == null || revision != null ? null : new Landing(locations.resolve(landed));
      transaction.recordOwnStatistics(ownStatistics);

      // Opened first, so that a server that is down costs no work.
      try (SqlEngine sql =
          workspace.sqlEngine(settings, () -> DuckDb.bounded(transaction.localScratch()))) {

        Engine engine = engine(assignment);
        LineAccount account =
            revision == null
                ? new CleanStep(assignment, engine).run(logs, landing)
                : revision.apply(assignment, engine);
        log.add("clean", engine.name(), transaction.takeRowCounts());
        ClickstreamStep.run(assignment, engine);
        log.add("clickstream", engine.name(), transaction.takeRowCounts());
        new StatisticsStep(transaction, catalog).run(sql, progress);
        log.add("statistics", sql.name(), transaction.takeRowCounts());
        Expiry.run(assignment);
        Snapshot state = transaction.commit();
        if (landing != null) {
          landing.archiveImported(progress);
        }
        sql.publish(state);
        log.add("commit", sql.name(), Map.of());
        return new Result(settings, account, state);
      }
    }
  }

  private Engine engine(Assignment assignment) throws IOException {
    return switch (assignment.settings().engine()) {
      case THREADS -> new ThreadEngine(assignment);
      case MAPREDUCE ->
          Part.HADOOP.within(
              () ->
                  Part.HADOOP
                      .load(Engine.MapReduceProvider.class)
                      .open(assignment, workspace.console().environment()));
    };
  }
}
