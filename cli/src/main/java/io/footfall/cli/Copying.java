package io.footfall.cli;

import static io.footfall.cli.ExportCommand.count;

import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.business.Copier;
import io.footfall.schedule.Step;
import io.footfall.settings.BusinessSettings;
import io.footfall.settings.HadoopSettings;
import io.footfall.statistics.Copies.Copy;
import io.footfall.store.RunLog;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The step that copies the business tables, in one commit with the statistics that read them. */
final class Copying {
  private Copying() {}

  static void run(
      Workspace workspace,
      BusinessSettings business,
      HadoopSettings hadoop,
      Progress progress,
      RunLog log)
      throws IOException, SQLException {
    PrintWriter out = workspace.console().out();
    Copier copier =
        new Copier(business, hadoop, workspace.console().environment(), TemporaryFolders.ofJava());
    String method = business.database().method().label();
    List<Copy> copies = new ArrayList<>();
    new Chain(workspace, progress, log)
        .copy(
            (transaction, stored) -> {
              copies.addAll(copier.run(transaction, stored, progress));
              log.add(Step.COPY.label(), method, transaction.takeRowCounts());
              return copies;
            });
    Map<String, Long> changed = log.rowsOf(Step.COPY.label());
    out.printf(
        "Copied from MySQL at %s by %s%n", Printable.of(business.database().address()), method);
    for (Copy copy : copies) {
      String name = copy.table().name();
      out.printf(
          "  %-18s %15s%s%n",
          name, count(copy.rows(), "row"), changed.containsKey(name) ? "" : ", as before");
    }
  }
}
