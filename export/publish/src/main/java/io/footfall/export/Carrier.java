package io.footfall.export;

import java.io.IOException;
import java.sql.SQLException;

/** Brings the rows of a change into a table of MySQL, within the session's transaction. */
interface Carrier {
  /** Returns the number of rows. */
  long carry(Plan.Change change, String target) throws IOException, SQLException;
}
