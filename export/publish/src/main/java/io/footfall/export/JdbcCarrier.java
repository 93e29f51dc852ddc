package io.footfall.export;

import io.footfall.table.Table;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/**
 * Sends rows as INSERT statements of many rows each. Unlike LOAD DATA LOCAL, these need no setting
 * on the server, open no file to it, and fail on a value that does not fit.
 */
final class JdbcCarrier implements Carrier {
  private static final int BATCH_BYTES = 256 << 10;

  private final MySql mySql;
  private final WarehouseRows warehouse;

  JdbcCarrier(MySql mySql, WarehouseRows warehouse) {
    this.mySql = mySql;
    this.warehouse = warehouse;
  }

  @Override
  public long carry(Plan.Change change, String target) throws IOException, SQLException {
    Table table = change.table();
    String sql =
        "INSERT INTO %s (%s) VALUES (?, ?%s)"
            .formatted(
                Schema.quote(target), Schema.columns(table), ", ?".repeat(table.fields().size()));
    long count = 0;
    try (PreparedStatement insert = mySql.prepare(sql);
        WarehouseRows.Cursor rows = warehouse.open(table, change.days())) {
      int bytes = 0;
      for (Row row = rows.next(); row != null; row = rows.next()) {
        insert.setString(1, row.day());
        insert.setLong(2, ++count);
        int parameter = 3;
        for (Object value : row.values()) {
          insert.setObject(parameter++, value);
          bytes += Long.BYTES + (value instanceof String text ? text.length() : 0);
        }
        insert.addBatch();
        if (bytes >= BATCH_BYTES) {
          insert.executeBatch();
          bytes = 0;
        }
      }
      insert.executeBatch();
    }
    return count;
  }
}
