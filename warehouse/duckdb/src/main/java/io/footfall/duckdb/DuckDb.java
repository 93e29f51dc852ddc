package io.footfall.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.footfall.statistics.SqlEngine;
import io.footfall.statistics.Statistic;
import io.footfall.store.Disk;
import io.footfall.store.Locations;
import io.footfall.store.Snapshot;
import io.footfall.store.TableFiles;
import io.footfall.store.Transaction;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An embedded DuckDB that holds no data of its own, only views of a data folder's files. It starts
 * on first use. Files that are not on this machine are read through temporary copies.
 */
public final class DuckDb implements SqlEngine {
  private static final int MEMORY_MIB_PER_THREAD = 256;

  private static final String DAY_OF_FILE =
      "regexp_extract(footfall_file, '.*/day=([^/]*)/', 1)::DATE";

  private final Path scratch;
  private final Properties options;
  private final Map<Path, Path> copies = new HashMap<>();
  private @Nullable Connection connection;
  private @Nullable Path temporary;

  private DuckDb(Path scratch, Properties options) {
    this.scratch = scratch;
    this.options = options;
  }

  /**
   * For our own queries, in bounded memory. What does not fit goes to the local {@code scratch}.
   */
  public static DuckDb bounded(Path scratch) {
    int threads = Runtime.getRuntime().availableProcessors();
    Properties options = new Properties();
    options.setProperty("threads", Integer.toString(threads));
    options.setProperty("memory_limit", Math.max(2, threads) * MEMORY_MIB_PER_THREAD + "MiB");
    options.setProperty("preserve_insertion_order", "false");
    return new DuckDb(scratch, options);
  }

  /** For a user's query, with DuckDB's usual share of the memory and results that stream. */
  public static DuckDb unbounded(Path scratch) {
    Properties options = new Properties();
    options.setProperty("jdbc_stream_results", "true");
    return new DuckDb(scratch, options);
  }

  @Override
  public String name() {
    return "DuckDB";
  }

  @Override
  public Path compute(
      Statistic statistic, Set<LocalDate> days, List<Table> inputs, Transaction transaction)
      throws IOException, SQLException {
    Path output = temporary().resolve(statistic.table().name());
    attach(transaction, inputs, days::contains);
    execute(
        "COPY (%s) TO %s (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, PARTITION_BY (day))"
            .formatted(statistic.select(days), literal(output.toString())));
    return output;
  }

  @Override
  public void publish(Snapshot state) {
    // Each reader makes its own views from the manifest.
  }

  @Override
  public Connection open(Snapshot state, List<Table> tables) throws IOException, SQLException {
    attach(state, tables, day -> true);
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
      List<Path> files = new ArrayList<>();
      for (TableFiles.Slice slice : state.slices(table, days)) {
        for (Path file : slice.files()) {
          files.add(Locations.isLocal(file) ? file : copy(file, slice.day()));
        }
      }
      execute("CREATE OR REPLACE VIEW \"%s\" AS %s".formatted(table.name(), select(table, files)));
    }
  }

  public void execute(String sql) throws IOException, SQLException {
    try (Statement statement = connection().createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException, IOException {
    if (connection != null) {
      connection.close();
    }
    if (temporary != null) {
      Disk.deleteTree(temporary);
    }
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private Path temporary() throws IOException {
    if (temporary == null) {
      temporary = Files.createTempDirectory(scratch, "footfall-duckdb-");
    }
    return temporary;
  }

  private Path copy(Path file, @Nullable LocalDate day) throws IOException {
    Path copy = copies.get(file);
    if (copy == null) {
      Path folder =
          Files.createDirectories(temporary().resolve("copied files").resolve("day=" + day));
      copy = Files.copy(file, folder.resolve(copies.size() + ".parquet"));
      copies.put(file, copy);
    }
    return copy;
  }

  private static String select(Table table, List<Path> files) {
    StringJoiner columns = new StringJoiner(", ", "SELECT ", "");
    // DuckDB takes any folder such as site=x for a column, even one above the data folder.
    boolean byFolder =
        table.byDay()
            && files.stream().allMatch(file -> CharMatcher.is('=').countIn(file.toString()) == 1);
    if (table.byDay()) {
      columns.add(
          files.isEmpty() ? "NULL::DATE AS day" : byFolder ? "day" : DAY_OF_FILE + " AS day");
    }
    for (Field field : table.fields()) {
      columns.add(
          (files.isEmpty() ? "NULL::" + field.type().sqlName() + " AS " : "")
              + '"'
              + field.name()
              + '"');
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
        byFolder
            ? "hive_types = {day: DATE}, hive_partitioning = true"
            : "hive_partitioning = false, filename = 'footfall_file'";
    return "%s FROM read_parquet([%s], %s)".formatted(columns, paths, partitioning);
  }
}
