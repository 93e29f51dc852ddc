package io.footfall.check;

import static java.util.stream.Collectors.joining;

import io.footfall.duckdb.DuckDb;
import io.footfall.export.Row;
import io.footfall.store.TableFiles;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Some days of a warehouse in DuckDB. A check takes one month at a time, which bounds its memory
 * and its copies of remote files.
 */
final class Days implements AutoCloseable {
  /** Takes the rows of a result, one call for each. */
  @FunctionalInterface
  interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  private final TableFiles state;
  private final Set<LocalDate> days;
  private final DuckDb duckDb;

  Days(TableFiles state, Set<LocalDate> days, Path scratch) {
    this.state = state;
    this.days = days;
    this.duckDb = DuckDb.unbounded(scratch);
  }

  Set<LocalDate> dates() {
    return days;
  }

  List<TableFiles.Slice> slices(Table table) {
    return state.slices(table, days::contains);
  }

  void attach(Table table) throws IOException, SQLException {
    duckDb.attach(state, List.of(table), days::contains);
  }

  void query(String sql, RowReader reader) throws IOException, SQLException {
    query(duckDb.connection(), sql, reader);
  }

  static void query(Connection connection, String sql, RowReader reader) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        reader.read(rows);
      }
    }
  }

  /** A table's rows and their hashes, summed by DuckDB. It is far quicker than a digest. */
  record Fingerprint(long rows, @Nullable String hashes) {}

  Fingerprint fingerprint(Table table, String query) throws IOException, SQLException {
    String columns =
        table.fields().stream().map(field -> '"' + field.name() + '"').collect(joining(", "));
    List<Fingerprint> result = new ArrayList<>();
    query(
        "SELECT count(*), sum(hash(day, %s))::STRING FROM (%s)".formatted(columns, query),
        row -> result.add(new Fingerprint(row.getLong(1), row.getString(2))));
    return result.get(0);
  }

  Digests digest(Table table) throws IOException, SQLException {
    return digest(table, "FROM \"" + table.name() + '"');
  }

  /** Digests the result of a query that has a table's columns. */
  Digests digest(Table table, String query) throws IOException, SQLException {
    Digests digests = new Digests(table);
    query(
        Row.Dialect.DUCKDB.select(table, "(" + query + ")"),
        row -> digests.add(Row.read(table, row)));
    return digests;
  }

  @Override
  public void close() throws IOException, SQLException {
    duckDb.close();
  }
}
