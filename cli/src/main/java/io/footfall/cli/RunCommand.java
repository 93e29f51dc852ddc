package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.figures.Figures;
import io.footfall.pdf.PdfReport;
import io.footfall.schedule.Flow;
import io.footfall.schedule.Step;
import io.footfall.settings.Settings;
import io.footfall.store.DataFolder;
import io.footfall.store.RunLog;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** The main job: an import, and then the report, the export, the mail and the copy. */
@Command(
    name = "run",
    description =
        "Import logs, update the statistics, write report.pdf in the data folder, and export,"
            + " mail and copy business tables where set.")
final class RunCommand extends ImportCommand {
  @Override
  @Nullable Path deliver(
      Workspace workspace,
      Chain.Result result,
      @Nullable Figures figures,
      Progress progress,
      RunLog log)
      throws IOException, SQLException {
    StoredReports reports = new StoredReports(result.state(), result.settings().report());
    List<Step> deliveries =
        Flow.deliveries().stream().filter(step -> Steps.applies(step, result.settings())).toList();
    Attempts attempts = footfall.attempts(progress);
    if (figures != null) {
      attempts.run(() -> update(reports, figures, result.settings(), progress, log));
    }
    new Steps(workspace, progress, log, List.of()).run(deliveries, attempts);
    attempts.finish();
    if (!deliveries.isEmpty()) {
      workspace.console().out().println();
    }
    return figures == null ? null : reports.file();
  }

  private static void update(
      StoredReports reports, Figures figures, Settings settings, Progress progress, RunLog log)
      throws IOException, SQLException {
    if (!reports.isCurrent()) {
      progress.begin("Report", Progress.UNKNOWN);
      reports.replace(PdfReport.render(figures, settings));
      log.add("report", "JasperReports", Map.of());
    }
  }

  @Override
  void prepare() {
    PdfReport.prepare();
  }

  @Override
  boolean worksWithoutLogs(DataFolder folder) {
    return folder.snapshot().exists();
  }
}
