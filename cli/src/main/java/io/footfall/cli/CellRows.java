package io.footfall.cli;

import io.footfall.cli.ResultRows.Cell;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link ResultFormat} prints. */
interface CellRows {
  List<String> names();

  /** The next row, or null at the end. */
  @Nullable List<Cell> next() throws SQLException;

  static CellRows of(List<String> names, Iterator<List<Cell>> rows) {
    return new CellRows() {
      @Override
      public List<String> names() {
        return names;
      }

      @Override
      public @Nullable List<Cell> next() {
        return rows.hasNext() ? rows.next() : null;
      }
    };
  }
}
