package io.footfall.cli;

import static io.footfall.cli.ExportCommand.count;

import io.footfall.clean.LineAccount;
import io.footfall.steps.Rebuild;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** Makes every table again from what is stored. */
@Command(
    name = "rebuild",
    description = "Apply the settings and today's rules to the stored hits, and retry the rejects.")
final class RebuildCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // set by picocli
  @ParentCommand
  private Footfall footfall;

  @Override
  public Integer call() throws IOException, SQLException {
    Workspace workspace = footfall.workspace();
    boolean wasMasked = isMasked(workspace);
    LineAccount retried = Revising.run(workspace, "rebuild", new Rebuild());
    if (!wasMasked && isMasked(workspace)) {
      StoredReports.deleteAll(workspace.folder().root());
    }
    PrintWriter out = footfall.console().out();
    out.println("Rebuilt the tables from the stored hits.");
    if (retried.read() > 0) {
      out.printf(
          "Tried %s again, and got %s.%n",
          count(retried.read(), "reject"), Revising.hitsAndRejects(retried));
    }
    return 0;
  }

  private static boolean isMasked(Workspace workspace) {
    return workspace.folder().snapshot().settings().parse().privacy().maskIp();
  }
}
