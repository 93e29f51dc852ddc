package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.figures.Figures;
import io.footfall.figures.Selection;
import io.footfall.figures.Tables;
import io.footfall.figures.WarehouseTables;
import io.footfall.settings.Settings;
import io.footfall.store.DataFolder;
import io.footfall.store.RunLog;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Imports logs and prints a summary. */
@Command(name = "import", description = "Import logs and update the statistics.")
class ImportCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // set by picocli
  @ParentCommand
  Footfall footfall;

  @Parameters(
      paramLabel = "LOG",
      description =
          "A file, folder, glob or Hadoop URI, or - for standard input (default: the inputs"
              + " setting).")
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--site",
      paramLabel = "NAME",
      description = "The site of lines that log no host.")
  private @Nullable String site;

  @Override
  public final Integer call() throws IOException, SQLException {
    Workspace workspace = footfall.workspace();
    RunLog log = new RunLog();
    String summary;
    try (ProgressBar progress = new ProgressBar(workspace.console())) {
      Chain.Result result = new Chain(workspace, progress, log, this::prepare).run(this::inputs);
      try (Tables tables = new WarehouseTables(result.state(), TemporaryFolders.ofJava())) {
        Figures all = new Figures(tables, new Selection(null, null));
        Figures figures = all.hasHits() ? all : null;
        Path report = deliver(workspace, result, figures, progress, log);
        summary = Summary.of(result.account(), figures, report);
      }
    }
    log.save(workspace.folder().root());
    workspace.console().out().print(summary);
    return 0;
  }

  /** Starts, beside the later steps, what {@link #deliver} will need for new hits. */
  void prepare() {}

  /** Runs the steps that follow the commit, and says where the report is if there is one. */
  @Nullable Path deliver(
      Workspace workspace,
      Chain.Result result,
      @Nullable Figures figures,
      Progress progress,
      RunLog log)
      throws IOException, SQLException {
    return null;
  }

  /** Whether there is work to do with no log to read. */
  boolean worksWithoutLogs(DataFolder folder) {
    return false;
  }

  private List<Settings.Input> inputs(Settings settings) {
    String siteName = Arguments.site(site);
    List<Settings.Input> inputs = Arguments.logs(logs, settings);
    if (logs.contains("")) {
      throw new UsageException("Cannot read a log with an empty name; name a file, a folder or -.");
    }
    if (inputs.isEmpty()
        && settings.collect().landing() == null
        && !worksWithoutLogs(footfall.workspace().folder())) {
      throw new UsageException(
          "Cannot start without a log: name one, or set inputs in footfall.yaml.");
    }
    return siteName == null
        ? inputs
        : inputs.stream()
            .map(input -> new Settings.Input(input.path(), siteName, input.server()))
            .toList();
  }
}
