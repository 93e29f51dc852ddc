package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.check.Check;
import io.footfall.check.Findings;
import io.footfall.duckdb.DuckDb;
import io.footfall.settings.HiveSettings;
import io.footfall.settings.MySqlSettings;
import io.footfall.settings.Settings;
import io.footfall.store.Snapshot;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** Reconciles the state that was last committed. It never waits for a writer. */
@Command(
    name = "check",
    description =
        "Reconcile lines, hits, visits, statistics, Hive and MySQL, and name what differs.")
final class CheckCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // set by picocli
  @ParentCommand
  private Footfall footfall;

  @Override
  public Integer call() throws IOException, SQLException {
    Workspace workspace = footfall.workspace();
    Findings findings;
    try (ProgressBar progress = new ProgressBar(workspace.console())) {
      findings = check(workspace, progress);
    }
    findings.lines().forEach(workspace.console().out()::println);
    return findings.allAgree() ? 0 : 1;
  }

  static Findings check(Workspace workspace, Progress progress) throws IOException, SQLException {
    Snapshot state = workspace.existingState("check");
    Settings settings = workspace.settings(state);
    Path scratch = TemporaryFolders.ofJava();
    Check check = new Check(state, scratch, progress);
    MySqlSettings mySql = settings.mysql();
    if (mySql != null) {
      check.includeMySql(mySql, workspace.console().environment());
    }
    HiveSettings hive = settings.hive();
    if (hive != null) {
      check.includeHive(
          hive.database(), () -> workspace.sqlEngine(settings, () -> DuckDb.bounded(scratch)));
    }
    return check.run();
  }
}
