package io.footfall.statistics;

import io.footfall.settings.HadoopSettings;
import io.footfall.settings.HiveSettings;
import io.footfall.store.Snapshot;
import io.footfall.store.Transaction;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** DuckDB or Hive: runs the statistics, and users' queries, over a data folder's files. */
public interface SqlEngine extends AutoCloseable {
  /** Opens Hive, as {@link Part#HIVE} provides it. It fails at once if the server is down. */
  interface HiveProvider {
    SqlEngine connect(HiveSettings hive, HadoopSettings hadoop, Map<String, String> environment);
  }

  /** {@code DuckDB} or {@code Hive}. */
  String name();

  /** Whether days may share files. A partition in Hive cannot. */
  boolean sharesFiles();

  /** How many threads may call {@link #compute} at once. */
  default int lanes() {
    return 1;
  }

  /**
   * Computes some days of a statistic from a transaction's state, which no other reader gets to
   * see.
   *
   * @param shared the days that go to their month's file; none unless {@link #sharesFiles}
   * @param inputs the tables that the query reads, of which it sees those days alone
   * @return a new scratch folder that has Parquet files in {@code day=2025-03-10} for each day with
   *     rows, or in {@code day=2025-03} for shared days
   */
  Path compute(
      Statistic statistic,
      Set<LocalDate> days,
      Set<LocalDate> shared,
      List<Table> inputs,
      Transaction transaction)
      throws IOException, SQLException;

  /**
   * Brings the engine's lasting catalogue, if it has one, in line with a committed state. The
   * caller holds the writer's lock.
   */
  void publish(Snapshot state) throws IOException, SQLException;

  /** A connection on which at least these tables have their names. It closes with the engine. */
  Connection open(Snapshot state, List<Table> tables) throws IOException, SQLException;

  @Override
  void close() throws IOException, SQLException;
}
