package io.footfall.figures;

import io.footfall.duckdb.DuckDb;
import io.footfall.settings.Settings;
import io.footfall.statistics.Statistic;
import io.footfall.store.DataFolder;
import io.footfall.store.Snapshot;
import io.footfall.table.Pageviews;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a data folder, from one DuckDB that all readers share. A reader gets the {@link
 * LoadedTables} where those are of the latest commit, and else reads that commit's files.
 */
public final class WarehouseSource implements FigureSource {
  /** Each query uses all cores, so more readers at once would only need more memory. */
  private static final int MOST_READERS = 3;

  private static final int MEMORY_MIB = 1024;
  private static final long MOST_HITS_COPIED = 50_000_000;

  /** A committed state, and how the manifest looked just before it was read. */
  private record Commit(List<Object> mark, Snapshot snapshot, Settings settings) {}

  private final DataFolder folder;
  private final DuckDb database;
  private final DuckDBConnection connection;
  private final LoadedTables loaded;
  private final Semaphore readers = new Semaphore(MOST_READERS, true);
  private @Nullable Commit commit;
  private @Nullable Commit described;
  private @Nullable State state;

  /** A copy of the tables goes to the local folder {@code scratch}, until this is closed. */
  public WarehouseSource(DataFolder folder, Path scratch) throws IOException, SQLException {
    this(folder, scratch, MOST_HITS_COPIED);
  }

  /** The copy has the detail of as many of the latest days as hold at most so many hits. */
  public WarehouseSource(DataFolder folder, Path scratch, long mostHits)
      throws IOException, SQLException {
    this.folder = folder;
    database = DuckDb.bounded(scratch, MEMORY_MIB);
    connection = WarehouseTables.start(database).unwrap(DuckDBConnection.class);
    database.execute("SET parquet_metadata_cache = true");
    loaded = new LoadedTables(database, connection.duplicate(), scratch, mostHits);
  }

  @Override
  public Tables tables() throws IOException, SQLException {
    readers.acquireUninterruptibly();
    try {
      return reader(readers::release);
    } catch (IOException | SQLException | RuntimeException e) {
      readers.release();
      throw e;
    }
  }

  @Override
  public synchronized State state() throws IOException, SQLException {
    if (state == null || !latest().equals(described)) {
      try (Tables tables = reader(() -> {})) {
        state = State.of(tables);
        described = commit;
      }
    }
    return state;
  }

  /** Waits until readers get the copy. They get the same figures before, only more slowly. */
  public void awaitLoaded() throws IOException, SQLException {
    latest();
    loaded.await();
  }

  @Override
  public void close() throws IOException, SQLException {
    try (database) {
      loaded.close();
    }
  }

  private synchronized Commit latest() throws IOException {
    List<Object> mark = folder.markOfCommit();
    if (commit == null || !commit.mark.equals(mark)) {
      Snapshot snapshot = folder.snapshot();
      commit = new Commit(mark, snapshot, snapshot.settings().parse());
      loaded.follow(snapshot);
    }
    return commit;
  }

  private synchronized Tables reader(Runnable afterClosing) throws IOException, SQLException {
    Commit latest = latest();
    Connection session = connection.duplicate();
    boolean isLoaded = loaded.hold(latest.snapshot);
    return new WarehouseTables(database, latest.snapshot, latest.settings) {
      @Override
      Connection connection() {
        return session;
      }

      @Override
      String relation(Table table, @Nullable Period days) throws SQLException {
        return isLoaded && loaded.has(table, days)
            ? LoadedTables.name(table)
            : super.relation(table, days);
      }

      @Override
      @Nullable String pageviewsWithVisits(@Nullable Period days) {
        return isLoaded && loaded.has(Pageviews.TABLE, days)
            ? LoadedTables.name(Pageviews.TABLE)
            : null;
      }

      @Override
      @Nullable String keptView(Statistic view) {
        return isLoaded && LoadedTables.VIEWS.contains(view)
            ? LoadedTables.name(view.table())
            : null;
      }

      @Override
      public void close() throws SQLException {
        if (session.isClosed()) {
          return;
        }
        try (session) {
          if (isLoaded) {
            loaded.release();
          }
          afterClosing.run();
        }
      }
    };
  }
}
