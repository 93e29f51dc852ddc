package io.footfall.duckdb;

import static java.util.stream.Collectors.joining;

import io.footfall.store.Disk;
import io.footfall.store.TableFiles;
import io.footfall.table.Field;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** An embedded DuckDB that holds no data of its own, only views of a data folder's files. */
public final class DuckDb implements AutoCloseable {
  private static final int MEMORY_MIB_PER_THREAD = 256;

  private final Connection connection;
  private final Path spillFolder;

  private DuckDb(Connection connection, Path spillFolder) {
    this.connection = connection;
    this.spillFolder = spillFolder;
  }

  /**
   * For our own queries, in bounded memory. What does not fit goes to a folder in {@code scratch}.
   */
  public static DuckDb bounded(Path scratch) throws IOException, SQLException {
    int threads = Runtime.getRuntime().availableProcessors();
    Properties options = new Properties();
    options.setProperty("threads", Integer.toString(threads));
    options.setProperty("memory_limit", Math.max(2, threads) * MEMORY_MIB_PER_THREAD + "MiB");
    options.setProperty("preserve_insertion_order", "false");
    return open(scratch, options);
  }

  /** For a user's query, with DuckDB's usual share of the memory and results that stream. */
  public static DuckDb unbounded(Path scratch) throws IOException, SQLException {
    Properties options = new Properties();
    options.setProperty("jdbc_stream_results", "true");
    return open(scratch, options);
  }

  private static DuckDb open(Path scratch, Properties options) throws IOException, SQLException {
    Path spillFolder = Files.createTempDirectory(scratch, "footfall-duckdb-");
    options.setProperty("temp_directory", spillFolder.toString());
    options.setProperty("autoinstall_known_extensions", "false");
    DuckDb database = new DuckDb(DriverManager.getConnection("jdbc:duckdb:", options), spillFolder);
    database.execute("SET TimeZone = 'UTC'");
    return database;
  }

  public Connection connection() {
    return connection;
  }

  /** Makes the chosen days of some tables visible under the tables' names. */
  public void attach(TableFiles state, List<Table> tables, Predicate<LocalDate> days)
      throws SQLException {
    for (Table table : tables) {
      execute(
          "CREATE OR REPLACE VIEW "
              + table.name()
              + " AS "
              + select(table, state.files(table, days)));
    }
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException, IOException {
    connection.close();
    Disk.deleteTree(spillFolder);
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static String select(Table table, List<Path> files) {
    StringJoiner columns = new StringJoiner(", ", "SELECT ", "");
    if (table.byDay()) {
      columns.add(files.isEmpty() ? "NULL::DATE AS day" : "day");
    }
    for (Field field : table.fields()) {
      columns.add(
          (files.isEmpty() ? "NULL::" + field.type().sqlName() + " AS " : "") + field.name());
    }
    if (files.isEmpty()) {
      return columns + " WHERE false";
    }
    // DuckDB takes each path as a glob.
    String paths =
        files.stream()
            .map(file -> literal(file.toString().replaceAll("[*?\\[]", "[$0]")))
            .collect(joining(", "));
    String partitioning =
        table.byDay()
            ? "hive_types = {day: DATE}, hive_partitioning = true"
            : "hive_partitioning = false";
    return "%s FROM read_parquet([%s], %s)".formatted(columns, paths, partitioning);
  }
}
