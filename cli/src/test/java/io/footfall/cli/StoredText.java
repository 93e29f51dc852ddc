package io.footfall.cli;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Reads a data folder as someone who holds the disk would, without its manifest. */
final class StoredText {
  private StoredText() {}

  /** The rows of all Parquet files, superseded ones included. */
  static String ofTables(Path data) {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement query =
            duckDb.prepareStatement(
                "select string_agg(t::string, chr(10))"
                    + " from read_parquet(?, union_by_name = true, hive_partitioning = false) t")) {
      query.setString(1, data + "/**/*.parquet");
      try (ResultSet rows = query.executeQuery()) {
        rows.next();
        return rows.getString(1).replaceAll("'?\\w+'?: NULL,? ?", "");
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }
}
