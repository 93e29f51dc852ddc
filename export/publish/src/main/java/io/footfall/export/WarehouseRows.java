package io.footfall.export;

import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.duckdb.DuckDb;
import io.footfall.store.Snapshot;
import io.footfall.table.Field;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the rows that are to move. Its failures are never an SQLException, which is MySQL's. */
final class WarehouseRows implements AutoCloseable {
  private final Snapshot state;
  private final DuckDb duckDb;
  private final Progress progress;

  WarehouseRows(Snapshot state, Path scratch, Progress progress) {
    this.state = state;
    this.duckDb = DuckDb.unbounded(scratch);
    this.progress = progress;
  }

  Cursor open(Table table, Set<LocalDate> days) throws IOException {
    try {
      duckDb.attach(state, List.of(table), days::contains);
      Statement statement = duckDb.connection().createStatement();
      String query = Row.Dialect.DUCKDB.select(table, '"' + table.name() + '"');
      return new Cursor(table, statement, statement.executeQuery(query));
    } catch (SQLException e) {
      throw unreadable(table, e);
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    duckDb.close();
  }

  private static FootfallException unreadable(Table table, SQLException cause) {
    return new FootfallException(
        "Cannot read %s for the export (%s); footfall check names the files that are damaged."
            .formatted(table.name(), Printable.firstLine(cause)),
        cause);
  }

  /** The rows of one table. */
  final class Cursor implements AutoCloseable {
    private final Table table;
    private final Statement statement;
    private final ResultSet results;

    private Cursor(Table table, Statement statement, ResultSet results) {
      this.table = table;
      this.statement = statement;
      this.results = results;
    }

    /** The next row, or null at the end. */
    @Nullable Row next() {
      try {
        if (results.next()) {
          return storable(Row.read(table, results));
        }
        progress.advance(1);
        return null;
      } catch (SQLException e) {
        throw unreadable(table, e);
      }
    }

    private Row storable(Row row) {
      for (Field field : table.fields()) {
        if (row.values().get(field.index()) instanceof Double number && !Double.isFinite(number)) {
          throw new FootfallException(
              "Cannot export %s to MySQL: %s is %s on %s, which MySQL cannot store; make it NULL in %1$s.hql, as x / nullif(y, 0) does."
                  .formatted(table.name(), field.name(), number, row.day()));
        }
      }
      return row;
    }

    @Override
    public void close() throws SQLException {
      statement.close();
    }
  }
}
