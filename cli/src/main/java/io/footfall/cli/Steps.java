package io.footfall.cli;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.check.Findings;
import io.footfall.export.Export;
import io.footfall.figures.Quantities;
import io.footfall.schedule.Flow;
import io.footfall.schedule.Step;
import io.footfall.settings.BusinessSettings;
import io.footfall.settings.Settings;
import io.footfall.steps.MergeStep;
import io.footfall.store.RunLog;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the steps of the flows. Each prints its account. */
final class Steps {
  private final Workspace workspace;
  private final Progress progress;
  private final RunLog log;
  private final List<String> logs;
  private final PrintWriter out;

  /** Where no logs are named, those of the settings are read. */
  Steps(Workspace workspace, Progress progress, RunLog log, List<String> logs) {
    this.workspace = workspace;
    this.progress = progress;
    this.log = log;
    this.logs = logs;
    this.out = workspace.console().out();
  }

  /** Whether the settings give a step anything to do. */
  static boolean applies(Step step, Settings settings) {
    return switch (step) {
      case EXPORT -> settings.mysql() != null;
      case REPORT, MAIL -> !settings.report().subscriptions().isEmpty();
      case COPY -> settings.business() != null;
      default -> true;
    };
  }

  /** Runs each step in turn, but for those that need one of them which did not succeed. */
  void run(List<Step> steps, Attempts attempts) {
    Set<Step> undone = new HashSet<>(steps);
    for (Step step : steps) {
      if (Collections.disjoint(step.needs(), undone)) {
        attempts.run(
            () -> {
              run(step);
              undone.remove(step);
            });
      }
    }
  }

  private void run(Step step) throws IOException, SQLException {
    switch (step) {
      case CLEAN -> printAccount(chain().clean(this::inputs));
      case CLICKSTREAM, STATISTICS -> {
        chain().resume(step);
        printRows(step);
      }
      case EXPORT -> export();
      case CATCH_UP -> catchUp();
      case CHECK -> check();
      case MERGE -> merge();
      case REPORT -> Reporting.writeDue(workspace, progress, log);
      case MAIL -> Reporting.mailDue(workspace, progress, log);
      case COPY -> copy();
    }
    out.flush();
  }

  private void catchUp() throws IOException, SQLException {
    printAccount(chain().run(this::inputs));
    printRows(Step.CLICKSTREAM);
    printRows(Step.STATISTICS);
    for (Step step : Flow.HOURLY.after(Step.STATISTICS)) {
      run(step);
    }
  }

  private void export() throws IOException {
    Settings settings = workspace.settings(workspace.existingState("export"));
    if (applies(Step.EXPORT, settings)) {
      ExportCommand.export(workspace, settings, Export.Scope.CHANGED_DAYS, progress, log);
    } else {
      out.println("Nothing is exported, as mysql is not set.");
    }
  }

  private void copy() throws IOException, SQLException {
    Settings settings = workspace.settings(workspace.existingState("copy into"));
    BusinessSettings business = settings.business();
    if (business == null) {
      out.println("Nothing is copied, as business.tables is not set.");
      return;
    }
    Copying.run(workspace, business, settings.hadoop(), progress, log);
    if (applies(Step.EXPORT, settings)) {
      export();
    }
  }

  private void check() throws IOException, SQLException {
    Findings findings = CheckCommand.check(workspace, progress);
    Settings settings = workspace.settings(workspace.folder().snapshot());
    // Hive and MySQL are out of step while another run is between two of its jobs.
    if (!findings.allAgree() && (settings.hive() != null || settings.mysql() != null)) {
      progress.notice("Some layers differ, so the outstanding steps run before a second check.");
      chain().resume(Step.STATISTICS);
      export();
      findings = CheckCommand.check(workspace, progress);
    }
    findings.lines().forEach(out::println);
    if (!findings.allAgree()) {
      throw new FootfallException("Cannot go on: the layers differ; apply the cure shown above.");
    }
    log.add(Step.CHECK.label(), "DuckDB", Map.of());
  }

  private void merge() throws IOException, SQLException {
    List<String> account = new ArrayList<>();
    chain()
        .maintain(
            assignment -> {
              account.add(new MergeStep(assignment).run());
              log.add(Step.MERGE.label(), "threads", assignment.transaction().takeRowCounts());
            });
    account.forEach(out::println);
  }

  private Chain chain() {
    return new Chain(workspace, progress, log);
  }

  private List<Settings.Input> inputs(Settings settings) {
    if (logs.contains("")) {
      throw new UsageException("Cannot read a log with an empty name; name a file or a folder.");
    }
    List<Settings.Input> inputs = Arguments.logs(logs, settings);
    if (inputs.isEmpty() && settings.collect().landing() == null) {
      throw new UsageException(
          "Cannot clean without a log: set inputs or collect.landing in footfall.yaml.");
    }
    return inputs;
  }

  private void printAccount(Chain.Result result) throws SQLException {
    out.print(Summary.of(result.account(), null, null));
  }

  private void printRows(Step step) {
    Map<String, Long> rows = log.rowsOf(step.label());
    out.println(
        rows.isEmpty() ? "No new rows from " + step.label() + "." : "Rows from " + step.label());
    rows.forEach((table, count) -> out.printf("  %-18s %10s%n", table, Quantities.count(count)));
  }
}
