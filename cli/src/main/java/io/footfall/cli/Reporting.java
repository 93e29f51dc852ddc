package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.figures.Figures;
import io.footfall.figures.Tables;
import io.footfall.figures.WarehouseTables;
import io.footfall.mail.Post;
import io.footfall.mail.Smtp;
import io.footfall.mail.Subscriptions;
import io.footfall.pdf.PdfReport;
import io.footfall.settings.MailSettings;
import io.footfall.settings.Settings;
import io.footfall.store.Disk;
import io.footfall.store.RunLog;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The report and mail steps of the daily flow. Each prints what it did. */
final class Reporting {
  /** Holds the reports that were last found due. Like report.pdf, they name clients. */
  static final String FOLDER = "reports";

  @FunctionalInterface
  private interface Work {
    void run(Subscriptions subscriptions, Tables warehouse, Settings settings)
        throws IOException, SQLException;
  }

  private Reporting() {}

  /** Writes the report of each finished period that is still to be mailed. */
  static void writeDue(Workspace workspace, Progress progress, RunLog log)
      throws IOException, SQLException {
    withSubscriptions(
        workspace,
        progress,
        "Report",
        (subscriptions, warehouse, settings) -> {
          List<Figures> due = subscriptions.due(warehouse);
          Path folder = workspace.folder().root().resolve(FOLDER);
          if (due.isEmpty()) {
            workspace.console().say("No report is due.");
          } else {
            Disk.deleteTree(folder);
            Disk.createPrivateFolder(folder);
          }
          for (Figures figures : due) {
            Path file = folder.resolve(figures.fileName());
            Disk.replace(file, PdfReport.render(figures, settings), folder);
            workspace.console().say("Report: " + file);
          }
        });
    log.add("report", "JasperReports", Map.of());
  }

  /** Mails each finished period that has not been mailed. */
  static void mailDue(Workspace workspace, Progress progress, RunLog log)
      throws IOException, SQLException {
    withSubscriptions(
        workspace,
        progress,
        "Mail",
        (subscriptions, warehouse, settings) -> {
          Post post = post(workspace, settings, subscriptions.now());
          if (!subscriptions.mail(
              warehouse, figures -> PdfReport.render(figures, settings), post)) {
            workspace.console().say("No mail is due.");
          }
        });
    log.add("mail", "SMTP", Map.of());
  }

  static Post post(Workspace workspace, Settings settings, Instant now) {
    MailSettings server = settings.report().mail();
    if (server == null) {
      throw new UsageException(
          "Cannot mail without a mail server: set mail.host and mail.from in footfall.yaml.");
    }
    return new Post(
        new Smtp(server, workspace.console().environment()),
        settings,
        now,
        workspace.console()::say);
  }

  private static void withSubscriptions(
      Workspace workspace, Progress progress, String stage, Work work)
      throws IOException, SQLException {
    Settings settings = workspace.settings(workspace.folder().snapshot());
    String noneDue = "No " + stage.toLowerCase(Locale.ROOT) + " is due";
    if (settings.report().subscriptions().isEmpty()) {
      workspace.console().say(noneDue + ", as report.subscriptions names nobody.");
    } else if (!workspace.folder().snapshot().exists()) {
      workspace.console().say(noneDue + ", as no log has been imported.");
    } else {
      progress.begin(stage, Progress.UNKNOWN);
      // The state is read after the wait for the lock, which may be long.
      try (Subscriptions subscriptions =
              new Subscriptions(workspace.folder().root(), settings, progress);
          Tables warehouse =
              new WarehouseTables(workspace.folder().snapshot(), TemporaryFolders.ofJava())) {
        work.run(subscriptions, warehouse, settings);
      }
    }
  }
}
