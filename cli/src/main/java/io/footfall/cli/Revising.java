package io.footfall.cli;

import static io.footfall.cli.ExportCommand.count;

import io.footfall.clean.LineAccount;
import io.footfall.steps.Revision;
import io.footfall.store.RunLog;
import java.io.IOException;
import java.sql.SQLException;

/** What the commands that change history have in common. */
final class Revising {
  private Revising() {}

  /** Commits one revision to a warehouse that exists, and returns its account. */
  static LineAccount run(Workspace workspace, String verb, Revision revision)
      throws IOException, SQLException {
    workspace.existingState(verb);
    RunLog log = new RunLog();
    LineAccount account;
    try (ProgressBar progress = new ProgressBar(workspace.console())) {
      account = new Chain(workspace, progress, log).revise(revision).account();
    }
    log.save(workspace.folder().root());
    return account;
  }

  static String hitsAndRejects(LineAccount account) {
    return count(account.hits(), "hit") + " and " + count(account.rejected(), "reject");
  }
}
