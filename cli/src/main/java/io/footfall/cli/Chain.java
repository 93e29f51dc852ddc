package io.footfall.cli;

import io.footfall.Part;
import io.footfall.Progress;
import io.footfall.clean.LineAccount;
import io.footfall.duckdb.DuckDbPair;
import io.footfall.schedule.Flow;
import io.footfall.schedule.Step;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.Copies;
import io.footfall.statistics.SqlEngine;
import io.footfall.statistics.StatisticsStep;
import io.footfall.steps.Assignment;
import io.footfall.steps.CleanStep;
import io.footfall.steps.ClickstreamStep;
import io.footfall.steps.Engine;
import io.footfall.steps.ExpiredDays;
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

/**
 * The steps that write tables, in one transaction. Each does whatever is outstanding. Readers see
 * nothing of a chain that stops short of the statistics until a later one gets that far.
 */
final class Chain {
  record Result(Settings settings, LineAccount account, Snapshot state) {}

  /** What to do once all tables are current, before the commit. */
  @FunctionalInterface
  interface Upkeep {
    void run(Assignment assignment) throws IOException;
  }

  /** Replaces copies of business tables, before the statistics. It returns all that there are. */
  @FunctionalInterface
  interface Intake {
    List<Copies.Copy> run(Transaction transaction, List<Copies.Copy> stored) throws IOException;
  }

  /** Null inputs are for a chain that reads neither logs nor the landing folder. */
  private record Plan(
      Step last,
      @Nullable Function<Settings, List<Settings.Input>> inputs,
      @Nullable Revision revision,
      Upkeep upkeep,
      @Nullable Intake intake,
      boolean mayBegin) {
    Plan(
        Step last,
        @Nullable Function<Settings, List<Settings.Input>> inputs,
        @Nullable Revision revision,
        Upkeep upkeep) {
      this(last, inputs, revision, upkeep, null, inputs != null);
    }
  }

  private static final long HEAP_WORTH_RETURNING = 400 << 20;
  private static final Upkeep NO_UPKEEP = assignment -> {};

  private final Workspace workspace;
  private final Progress progress;
  private final RunLog log;
  private final Runnable onNewHits;

  Chain(Workspace workspace, Progress progress, RunLog log) {
    this(workspace, progress, log, () -> {});
  }

  /** The last is called once cleaning has given new hits. */
  Chain(Workspace workspace, Progress progress, RunLog log, Runnable onNewHits) {
    this.onNewHits = onNewHits;
    this.workspace = workspace;
    this.progress = progress;
    this.log = log;
  }

  Result run(Function<Settings, List<Settings.Input>> inputs) throws IOException, SQLException {
    return run(new Plan(Step.STATISTICS, inputs, null, NO_UPKEEP));
  }

  /** Runs the chain with a revision in place of the cleaning step. */
  Result revise(Revision revision) throws IOException, SQLException {
    return run(new Plan(Step.STATISTICS, null, revision, NO_UPKEEP));
  }

  /** Makes a warehouse with no rows. Landed files are left for an import that the user runs. */
  void begin() throws IOException, SQLException {
    run(new Plan(Step.STATISTICS, null, null, NO_UPKEEP, null, true));
  }

  Result clean(Function<Settings, List<Settings.Input>> inputs) throws IOException, SQLException {
    return run(new Plan(Step.CLEAN, inputs, null, NO_UPKEEP));
  }

  /** Runs a step on the stored hits, after what the steps before it have left undone. */
  void resume(Step last) throws IOException, SQLException {
    run(new Plan(last, null, null, NO_UPKEEP));
  }

  void maintain(Upkeep upkeep) throws IOException, SQLException {
    run(new Plan(Step.STATISTICS, null, null, upkeep));
  }

  void copy(Intake intake) throws IOException, SQLException {
    run(new Plan(Step.STATISTICS, null, null, NO_UPKEEP, intake, false));
  }

  private Result run(Plan plan) throws IOException, SQLException {
    DataFolder folder = workspace.folder();
    Console console = workspace.console();
    List<Step> steps = Flow.HOURLY.through(plan.last());
    try (Transaction transaction = folder.begin(progress)) {
      if (!plan.mayBegin() && !transaction.before().exists()) {
        throw workspace.absence("work on");
      }
      SettingsText text = workspace.settingsText(transaction.before());
      Assignment assignment =
          Assignment.of(
              transaction,
              text,
              console.environment(),
              console.threads(),
              progress,
              plan.revision());
      Settings settings = assignment.settings();
      Map<String, String> ownStatistics = workspace.ownStatistics(settings);
      Catalog catalog = new Catalog(ownStatistics, settings, Copies.in(transaction.before()));
      new ExpiredDays(transaction.before()).admit(catalog, settings, plan.revision());
      Locations locations = new Locations(settings.hadoop(), console.environment());
      List<LogFile> logs =
          plan.inputs() == null
              ? List.of()
              : new LogFinder(folder.root(), settings, locations)
                  .find(plan.inputs().apply(settings));
      String landed = settings.collect().landing();
      Landing landing =
          landed == null || plan.inputs() == null ? null : new Landing(locations.resolve(landed));
      transaction.recordOwnStatistics(ownStatistics);

      // Opened first, so that a server that is down costs no work.
      try (SqlEngine sql =
          steps.contains(Step.STATISTICS)
              ? workspace.sqlEngine(settings, () -> new DuckDbPair(transaction.localScratch()))
              : null) {

        Engine engine = engine(assignment);
        LineAccount account =
            plan.revision() == null
                ? new CleanStep(assignment, engine).run(logs, landing)
                : plan.revision().apply(assignment, engine);
        account = Expiry.withholdLateLines(assignment, account);
        log.add(Step.CLEAN.label(), engine.name(), transaction.takeRowCounts());
        if (account.hits() > 0) {
          onNewHits.run();
        }
        if (steps.contains(Step.CLICKSTREAM)) {
          ClickstreamStep.run(assignment, engine);
          log.add(Step.CLICKSTREAM.label(), engine.name(), transaction.takeRowCounts());
        }
        if (plan.intake() != null) {
          // A copy may take the name of a statistic that has just gone.
          transaction.keepOnly(catalog.tables());
          catalog =
              new Catalog(
                  ownStatistics,
                  settings,
                  plan.intake().run(transaction, catalog.copies().stored()));
        }
        if (sql != null) {
          returnSpareHeap();
          new StatisticsStep(transaction, catalog).run(sql, progress);
          log.add(Step.STATISTICS.label(), sql.name(), transaction.takeRowCounts());
          Expiry.run(assignment);
          plan.upkeep().run(assignment);
        }
        Snapshot state = sql == null ? transaction.commitUnfinished() : transaction.commit();
        if (landing != null) {
          landing.archiveImported(progress);
        }
        if (sql != null) {
          sql.publish(state);
          log.add("commit", sql.name(), Map.of());
        }
        return new Result(settings, account, state);
      }
    }
  }

  /** DuckDB's memory lies outside the heap, and would come on top of what earlier steps needed. */
  private static void returnSpareHeap() {
    if (Runtime.getRuntime().totalMemory() > HEAP_WORTH_RETURNING) {
      System.gc();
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
