package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.export.Export;
import io.footfall.figures.Figures;
import io.footfall.pdf.PdfReport;
import io.footfall.settings.Settings;
import io.footfall.store.DataFolder;
import io.footfall.store.Disk;
import io.footfall.store.RunLog;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** The main job: an import, and then the report and the export. */
@Command(
    name = "run",
    description =
        "Import logs, update the statistics, write report.pdf in the data folder, and export to"
            + " MySQL where set.")
final class RunCommand extends ImportCommand {
  @Override
  @Nullable Path deliver(
      Workspace workspace,
      Chain.Result result,
      @Nullable Figures figures,
      Progress progress,
      RunLog log)
      throws IOException, SQLException {
    // The report comes first, so that a database that is down does not hold it back.
    Path report =
        figures == null
            ? null
            : report(workspace.folder(), figures, result.settings(), progress, log);
    if (result.settings().mysql() != null) {
      ExportCommand.export(workspace, result.settings(), Export.Scope.CHANGED_DAYS, progress, log);
      workspace.console().out().println();
    }
    return report;
  }

  private static Path report(
      DataFolder folder, Figures figures, Settings settings, Progress progress, RunLog log)
      throws IOException, SQLException {
    progress.begin("Report", Progress.UNKNOWN);
    Path file = folder.root().resolve("report.pdf");
    Disk.replace(file, PdfReport.render(figures, settings), folder.root());
    log.add("report", "JasperReports", Map.of());
    return file;
  }

  @Override
  boolean worksWithoutLogs(DataFolder folder) {
    return folder.snapshot().exists();
  }
}
