package io.footfall.figures;

import io.footfall.FootfallException;
import io.footfall.duckdb.DuckDb;
import io.footfall.settings.Settings;
import io.footfall.store.Disk;
import io.footfall.store.Snapshot;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a committed state from its files. Only the tables and days that a query names are opened.
 */
public class WarehouseTables extends Tables {
  /** These have a file for each day, and a report reads each six times or more. */
  private static final Set<String> READ_OFTEN = Set.of(VisitorDays.TABLE.name(), "stats_clients");

  private static final int FEWEST_FILES_KEPT = 20;
  private static final long MOST_BYTES_KEPT = 32 << 20;

  /** For the query of some files, the one that gives their rows most quickly. */
  private final Map<String, String> quickest = new HashMap<>();

  private final DuckDb database;
  private final Snapshot state;
  private final Settings settings;
  private @Nullable Connection connection;
  private boolean expectsAllPanels;

  /** With a database of its own, which starts at the first query. */
  public WarehouseTables(Snapshot state, Path scratch) {
    this(DuckDb.bounded(scratch), state, state.settings().parse());
  }

  WarehouseTables(DuckDb database, Snapshot state, Settings settings) {
    this.database = database;
    this.state = state;
    this.settings = settings;
  }

  static Connection start(DuckDb database) throws IOException, SQLException {
    // With this rewrite, a statistic's distinct visitors are counted even where nobody reads them.
    database.execute("SET disabled_optimizers = 'distinct_aggregate_rewrite'");
    return database.connection();
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String version() {
    return state.id() + "-" + state.number();
  }

  @Override
  public Snapshot snapshot() {
    return state;
  }

  @Override
  public boolean has(Table table) {
    return true;
  }

  @Override
  Connection connection() throws SQLException {
    try {
      if (connection == null) {
        connection = start(database);
      }
      return connection;
    } catch (IOException e) {
      throw FootfallException.cannot("start DuckDB", e);
    }
  }

  @Override
  boolean makeRoomAfter(SQLException failure) throws SQLException {
    return database.makeRoomAfter(failure);
  }

  @Override
  public void expectAllPanels() {
    expectsAllPanels = true;
  }

  @Override
  String relation(Table table, @Nullable Period days) throws SQLException {
    Predicate<LocalDate> chosen = day -> days == null || days.contains(day);
    try {
      String query = database.query(state, table, chosen);
      if (expectsAllPanels && READ_OFTEN.contains(table.name()) && !quickest.containsKey(query)) {
        quickest.put(query, isWorthKeeping(state.files(table, chosen)) ? keep(query) : query);
      }
      return "(" + quickest.getOrDefault(query, query) + ")";
    } catch (IOException e) {
      throw FootfallException.cannot("read the table " + table.name(), e);
    }
  }

  /** Opening many small files takes longer than the query itself. */
  private static boolean isWorthKeeping(List<Path> files) throws IOException {
    return files.size() >= FEWEST_FILES_KEPT && Disk.sizeOf(files) <= MOST_BYTES_KEPT;
  }

  @Override
  public void close() throws IOException, SQLException {
    database.close();
  }
}
