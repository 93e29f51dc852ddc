package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.duckdb.DuckDb;
import io.footfall.figures.Figures;
import io.footfall.net.Hosts;
import io.footfall.settings.Settings;
import io.footfall.statistics.Catalog;
import io.footfall.store.DataFolder;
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
  private Footfall footfall;

  @Parameters(
      paramLabel = "LOG",
      description =
          "A file, folder or glob, or - for standard input (default: the inputs setting).")
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--site",
      paramLabel = "NAME",
      description = "The site of lines that log no host.")
  private @Nullable String site;

  @Override
  public final Integer call() throws IOException, SQLException {
    Console console = footfall.console();
    DataFolder folder = footfall.dataFolder();
    String summary;
    try (ProgressBar progress = new ProgressBar(console)) {
      Chain.Result result =
          new Chain(folder, console, progress).run(footfall.givenSettings(), this::inputs);
      try (DuckDb database = DuckDb.bounded(Path.of(System.getProperty("java.io.tmpdir")))) {
        database.attach(result.state(), Catalog.TABLES, day -> true);
        Figures figures = Figures.of(database.connection());
        Path report = figures == null ? null : report(figures, result.settings(), folder, progress);
        summary = Summary.of(result.account(), figures, result.settings(), report);
      }
    }
    console.out().print(summary);
    return 0;
  }

  /** Writes the report, if this command makes one, and says where. */
  @Nullable Path report(Figures figures, Settings settings, DataFolder folder, Progress progress)
      throws IOException, SQLException {
    return null;
  }

  /** Whether there is work to do with no log to read. */
  boolean worksWithoutLogs(DataFolder folder) {
    return false;
  }

  private List<Settings.Input> inputs(Settings settings) {
    String siteName = site == null ? null : Hosts.siteName(site.strip());
    if (site != null && siteName == null) {
      throw new UsageException(
          "Cannot use --site \"" + site + "\": give a name such as example.com.");
    }
    List<Settings.Input> inputs =
        logs.isEmpty()
            ? settings.inputs().stream()
                .map(
                    input ->
                        siteName == null
                            ? input
                            : new Settings.Input(input.path(), siteName, input.server()))
                .toList()
            : logs.stream().map(log -> new Settings.Input(log, siteName, null)).toList();
    if (logs.contains("")) {
      throw new UsageException("Cannot read a log with an empty name; name a file, a folder or -.");
    }
    if (inputs.isEmpty() && !worksWithoutLogs(footfall.dataFolder())) {
      throw new UsageException(
          "Cannot start without a log: name one, or set inputs in footfall.yaml.");
    }
    return inputs;
  }
}
