package io.footfall.check;

import java.io.IOException;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.Set;

/** A server that shows the warehouse's tables, and so must agree with its files. */
interface Replica {
  Layer layer();

  /** Compares the days of one month, whose tables are all attached. */
  void compare(Days month) throws IOException, SQLException;

  /** The months in which the server has rows. */
  Set<YearMonth> months();
}
