package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.store.RunLog;
import java.io.IOException;
import java.sql.SQLException;

/** The report and mail steps of the daily flow. Each prints what it did. */
final class Reporting {
  private Reporting() {}

  /** Writes the report of each finished period that is still to be mailed. */
  static void writeDue(Workspace workspace, Progress progress, RunLog log)
      throws IOException, SQLException {}

  /** Mails each finished period that has not been mailed. */
  static void mailDue(Workspace workspace, Progress progress, RunLog log)
      throws IOException, SQLException {}
}
