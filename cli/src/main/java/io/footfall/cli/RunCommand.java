package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.figures.Figures;
import io.footfall.pdf.PdfReport;
import io.footfall.store.DataFolder;
import io.footfall.store.Disk;
import io.footfall.store.RunLog;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** The main job: an import, and then the report. */
@Command(
    name = "run",
    description = "Import logs, update the statistics and write report.pdf in the data folder.")
final class RunCommand extends ImportCommand {
  @Override
  @Nullable Path deliver(
      Workspace workspace,
      Chain.Result result,
      @Nullable Figures figures,
      Progress progress,
      RunLog log)
      throws IOException, SQLException {
    if (figures == null) {
      return null;
    }
    DataFolder folder = workspace.folder();
    progress.begin("Report", Progress.UNKNOWN);
    Path file = folder.root().resolve("report.pdf");
    Disk.replace(file, PdfReport.render(figures, result.settings()), folder.root());
    log.add("report", "JasperReports", Map.of());
    return file;
  }

  @Override
  boolean worksWithoutLogs(DataFolder folder) {
    return folder.snapshot().exists();
  }
}
