package io.footfall.cli;

import static java.util.Objects.requireNonNull;

import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.export.Export;
import io.footfall.figures.Quantities;
import io.footfall.settings.MySqlSettings;
import io.footfall.settings.Settings;
import io.footfall.store.RunLog;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Exports the state that was last committed. It never waits for an import. */
@Command(name = "export", description = "Publish the statistics to MySQL. Only changed days move.")
final class ExportCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // set by picocli
  @ParentCommand
  private Footfall footfall;

  @Option(
      names = "--all",
      description = "Move every day again, as after a row was altered in MySQL.")
  private boolean all;

  @Option(
      names = "--replace",
      description = "As --all, and overwrite the export of another or a newer data folder.")
  private boolean replace;

  @Override
  public Integer call() throws IOException {
    Workspace workspace = footfall.workspace();
    Settings settings = workspace.settings(workspace.existingState("export"));
    if (settings.mysql() == null) {
      throw new UsageException(
          "Cannot export without a database: set mysql.url in footfall.yaml, as in"
              + " jdbc:mysql://localhost/footfall.");
    }
    Export.Scope scope = all ? Export.Scope.ALL_DAYS : Export.Scope.CHANGED_DAYS;
    RunLog log = new RunLog();
    try (ProgressBar progress = new ProgressBar(workspace.console())) {
      export(workspace, settings, replace ? Export.Scope.REPLACE : scope, progress, log);
    }
    log.save(workspace.folder().root());
    return 0;
  }

  /** The export as a step of any command, for settings that name a database. */
  static void export(
      Workspace workspace, Settings settings, Export.Scope scope, Progress progress, RunLog log)
      throws IOException {
    MySqlSettings mySql = requireNonNull(settings.mysql());
    Console console = workspace.console();
    Export.Result result =
        new Export(
                mySql,
                settings.hadoop(),
                console.environment(),
                TemporaryFolders.ofJava(),
                progress)
            .run(workspace.folder(), scope);
    log.add("export", mySql.method().label(), result.rowsByTable());
    console.out().println(describe(result, mySql));
  }

  private static String describe(Export.Result result, MySqlSettings mySql) {
    String place = "MySQL at " + Printable.of(mySql.address());
    long rows = result.rowsByTable().values().stream().mapToLong(count -> count).sum();
    String moved =
        result.rowsByTable().isEmpty()
            ? place + " is up to date"
            : "Exported %s of %s to %s by %s"
                .formatted(
                    count(rows, "row"), count(result.days(), "day"), place, mySql.method().label());
    return result.droppedTables().isEmpty()
        ? moved + "."
        : "%s; dropped %s.".formatted(moved, String.join(", ", result.droppedTables()));
  }

  static String count(long count, String thing) {
    return Quantities.count(count) + " " + thing + (count == 1 ? "" : "s");
  }
}
