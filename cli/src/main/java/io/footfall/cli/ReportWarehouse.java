package io.footfall.cli;

import io.footfall.duckdb.DuckDb;
import io.footfall.figures.Figures;
import io.footfall.figures.Period;
import io.footfall.mail.Warehouse;
import io.footfall.store.Snapshot;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A committed state in DuckDB. Detail is attached only as needed, since it may lie on HDFS. */
final class ReportWarehouse implements Warehouse, AutoCloseable {
  private final DuckDb database = DuckDb.bounded(Workspace.temporaryFolder());
  private final Snapshot state;
  private @Nullable Connection connection;

  ReportWarehouse(Snapshot state) {
    this.state = state;
  }

  @Override
  public Connection statistics() throws IOException, SQLException {
    if (connection == null) {
      connection = database.open(state, Figures.INPUT);
    }
    return connection;
  }

  @Override
  public Connection withRejects() throws IOException, SQLException {
    database.attach(state, List.of(Rejects.TABLE), day -> true);
    return statistics();
  }

  @Override
  public Connection withHits(Period days) throws IOException, SQLException {
    database.attach(state, List.of(Hits.TABLE), days::contains);
    return statistics();
  }

  @Override
  public void close() throws IOException, SQLException {
    database.close();
  }
}
