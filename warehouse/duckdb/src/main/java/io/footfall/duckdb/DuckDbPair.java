package io.footfall.duckdb;

import io.footfall.statistics.SqlEngine;
import io.footfall.statistics.Statistic;
import io.footfall.store.Snapshot;
import io.footfall.store.Transaction;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Two databases with half of the cores each, for computing statistics. Two queries side by side are
 * quicker than one after the other, since planning is for one thread and merging costs each of
 * them.
 */
public final class DuckDbPair implements SqlEngine {
  private static final long LEAST_MIB = 512;

  private final DuckDb first;
  private final DuckDb second;
  private final Deque<DuckDb> idle;

  public DuckDbPair(Path scratch) {
    int threads = (Runtime.getRuntime().availableProcessors() + 1) / 2;
    first = DuckDb.bounded(scratch, LEAST_MIB, threads);
    second = DuckDb.bounded(scratch, LEAST_MIB, threads);
    idle = new ConcurrentLinkedDeque<>(List.of(first, second));
  }

  @Override
  public String name() {
    return first.name();
  }

  @Override
  public boolean sharesFiles() {
    return first.sharesFiles();
  }

  @Override
  public int lanes() {
    return 2;
  }

  @Override
  public Path compute(
      Statistic statistic,
      Set<LocalDate> days,
      Set<LocalDate> shared,
      List<Table> inputs,
      Transaction transaction)
      throws IOException, SQLException {
    DuckDb database = idle.pop();
    try {
      return database.compute(statistic, days, shared, inputs, transaction);
    } finally {
      idle.push(database);
    }
  }

  @Override
  public void publish(Snapshot state) {
    first.publish(state);
  }

  @Override
  public Connection open(Snapshot state, List<Table> tables) throws IOException, SQLException {
    return first.open(state, tables);
  }

  @Override
  public void close() throws IOException, SQLException {
    try (second) {
      first.close();
    }
  }
}
