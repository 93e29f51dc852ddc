package io.footfall.mail;

import io.footfall.figures.Period;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;

/** One committed state of a data folder, as the mail reads it. */
public interface Warehouse {
  /** Has the statistics and {@code visitor_days}. */
  Connection statistics() throws IOException, SQLException;

  /** Also has {@code rejects}. */
  Connection withRejects() throws IOException, SQLException;

  /** Also has the {@code hits} of some days, until the next call. */
  Connection withHits(Period days) throws IOException, SQLException;
}
