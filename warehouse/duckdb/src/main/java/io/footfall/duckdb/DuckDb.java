package io.footfall.duckdb;

import static java.util.Objects.requireNonNull;

import com.sun.management.OperatingSystemMXBean;
import io.footfall.statistics.SqlEngine;
import io.footfall.statistics.Statistic;
import io.footfall.statistics.Views;
import io.footfall.store.Locations;
import io.footfall.store.Snapshot;
import io.footfall.store.TableFiles;
import io.footfall.store.TemporaryFolders;
import io.footfall.store.Transaction;
import io.footfall.table.Table;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * An embedded DuckDB that holds no data of its own, only views of a data folder's files. It starts
 * on first use. Files that are not on this machine are read through temporary copies.
 */
public final class DuckDb implements SqlEngine {
  private static final long MEMORY_MIB_PER_THREAD = 256;
  private static final long NO_LIMIT = Long.MAX_VALUE;

  private final Path scratch;
  private final Properties options;
  private final Map<Path, Path> copies = new HashMap<>();
  private final Map<String, String> views = new HashMap<>();
  private long copiesMade;
  private long memoryMib;
  private @Nullable Connection connection;
  private @Nullable Path temporary;

  private DuckDb(Path scratch, Properties options, long memoryMib) {
    this.scratch = scratch;
    this.options = options;
    this.memoryMib = memoryMib;
  }

  /**
   * For our own queries, in bounded memory. What does not fit goes to the local {@code scratch}.
   */
  public static DuckDb bounded(Path scratch) {
    return bounded(scratch, 2 * MEMORY_MIB_PER_THREAD);
  }

  /** The same, with at least so much memory on a machine with few cores. */
  public static DuckDb bounded(Path scratch, long leastMib) {
    return bounded(scratch, leastMib, Runtime.getRuntime().availableProcessors());
  }

  static DuckDb bounded(Path scratch, long leastMib, int threads) {
    long memoryMib = Math.max(leastMib, threads * MEMORY_MIB_PER_THREAD);
    Properties options = new Properties();
    options.setProperty("threads", Integer.toString(threads));
    options.setProperty("memory_limit", memoryMib + "MiB");
    options.setProperty("preserve_insertion_order", "false");
    // The files are local, where handing each read to another thread costs more than it hides.
    options.setProperty("async_threads", "0");
    return new DuckDb(scratch, options, memoryMib);
  }

  /** For a user's query, with DuckDB's usual share of the memory and results that stream. */
  public static DuckDb unbounded(Path scratch) {
    Properties options = new Properties();
    options.setProperty("jdbc_stream_results", "true");
    return new DuckDb(scratch, options, NO_LIMIT);
  }

  @Override
  public String name() {
    return "DuckDB";
  }

  @Override
  public boolean sharesFiles() {
    return true;
  }

  @Override
  public Path compute(
      Statistic statistic,
      Set<LocalDate> days,
      Set<LocalDate> shared,
      List<Table> inputs,
      Transaction transaction)
      throws IOException, SQLException {
    Path output = Files.createTempDirectory(temporary(), statistic.table().name());
    new StatisticWriter(this, transaction).write(statistic, days, shared, inputs, output);
    return output;
  }

  @Override
  public void publish(Snapshot state) {
    // Each reader makes its own views from the manifest.
  }

  @Override
  public Connection open(Snapshot state, List<Table> tables) throws IOException, SQLException {
    for (Table table : Views.withInputs(tables)) {
      Statistic view = Views.named(table.name());
      define(table, view == null ? query(state, table, day -> true) : view.selectAll());
    }
    return connection();
  }

  public Connection connection() throws IOException, SQLException {
    if (connection == null) {
      options.setProperty("temp_directory", temporary().resolve("spill").toString());
      options.setProperty("autoinstall_known_extensions", "false");
      connection = DriverManager.getConnection("jdbc:duckdb:", options);
      execute("SET TimeZone = 'UTC'");
    }
    return connection;
  }

  /** Makes the chosen days of some tables visible under the tables' names. */
  public void attach(TableFiles state, List<Table> tables, Predicate<LocalDate> days)
      throws IOException, SQLException {
    for (Table table : tables) {
      define(table, query(state, table, days));
    }
  }

  private void define(Table table, String query) throws IOException, SQLException {
    if (!query.equals(views.get(table.name()))) {
      execute("CREATE OR REPLACE VIEW \"%s\" AS %s".formatted(table.name(), query));
      views.put(table.name(), query);
    }
  }

  /** The query for the chosen days of a table. Any thread may ask for it. */
  public synchronized String query(TableFiles state, Table table, Predicate<LocalDate> days)
      throws IOException {
    List<TableFiles.Slice> local = new ArrayList<>();
    for (TableFiles.Slice slice : state.slices(table, days)) {
      List<Path> files = new ArrayList<>();
      for (Path file : slice.files()) {
        files.add(Locations.isLocal(file) ? file : copy(file, slice.day()));
      }
      local.add(slice.withFiles(files));
    }
    return FileViews.select(table, local);
  }

  /** For a reader that lives long: its copies of remote files must not outlast those. */
  public synchronized void dropCopiesOutside(TableFiles state, List<Table> tables)
      throws IOException {
    Set<Path> current = new HashSet<>();
    tables.forEach(table -> current.addAll(state.files(table, day -> true)));
    for (Path file : List.copyOf(copies.keySet())) {
      if (!current.contains(file)) {
        Files.delete(copies.remove(file));
      }
    }
  }

  public void execute(String sql) throws IOException, SQLException {
    try (Statement statement = connection().createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      if (!makeRoomAfter(e)) {
        throw e;
      }
      execute(sql);
    }
  }

  /**
   * Doubles the memory if a query ran out of it, up to half the machine's. Not all can spill: a
   * grouping over a UNION cannot, once one side has ended.
   *
   * @return whether to run the query again
   */
  public synchronized boolean makeRoomAfter(SQLException failure) throws SQLException {
    if (!String.valueOf(failure.getMessage()).startsWith("Out of Memory Error")) {
      return false;
    }
    long machineMib =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20;
    if (memoryMib >= machineMib / 2) {
      return false;
    }
    memoryMib = Math.min(2 * memoryMib, machineMib / 2);
    try (Connection own = requireNonNull(connection).unwrap(DuckDBConnection.class).duplicate();
        Statement statement = own.createStatement()) {
      statement.execute("SET memory_limit = '%sMiB'".formatted(memoryMib));
    }
    return true;
  }

  @Override
  public void close() throws SQLException, IOException {
    if (connection != null) {
      connection.close();
    }
    if (temporary != null) {
      TemporaryFolders.delete(temporary);
    }
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** A literal for a file to read, since DuckDB takes each such path as a glob. */
  public static String justThisFile(Path file) {
    return literal(file.toString().replaceAll("[*?\\[]", "[$0]"));
  }

  private Path temporary() throws IOException {
    if (temporary == null) {
      temporary = TemporaryFolders.create(scratch, "footfall-duckdb-");
    }
    return temporary;
  }

  private Path copy(Path file, @Nullable LocalDate day) throws IOException {
    Path copy = copies.get(file);
    if (copy == null) {
      Path folder =
          Files.createDirectories(temporary().resolve("copied files").resolve("day=" + day));
      copy = Files.copy(file, folder.resolve(copiesMade++ + ".parquet"));
      copies.put(file, copy);
    }
    return copy;
  }
}
