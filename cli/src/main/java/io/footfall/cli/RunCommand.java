package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.figures.Figures;
import io.footfall.pdf.PdfReport;
import io.footfall.settings.Settings;
import io.footfall.store.DataFolder;
import io.footfall.store.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine.Command;

/** The main job: an import, and then the report. */
@Command(
    name = "run",
    description = "Import logs, update the statistics and write report.pdf in the data folder.")
final class RunCommand extends ImportCommand {
  @Override
  Path report(Figures figures, Settings settings, DataFolder folder, Progress progress)
      throws IOException, SQLException {
    progress.begin("Report", Progress.UNKNOWN);
    Path file = folder.root().resolve("report.pdf");
    Disk.replace(file, PdfReport.render(figures, settings), folder.root());
    return file;
  }

  @Override
  boolean worksWithoutLogs(DataFolder folder) {
    return folder.snapshot().exists();
  }
}
