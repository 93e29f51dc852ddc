package io.footfall.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.footfall.duckdb.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Searches all bytes of a folder, and all rows of its Parquet files whether in use or not. */
final class Traces {
  private Traces() {}

  static List<Path> of(String client, Path folder) throws IOException, SQLException {
    Pattern mention = Pattern.compile("(?i)" + Pattern.quote(client) + "(?!\\d)");
    List<Path> found = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(folder);
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        String rows = file.toString().endsWith(".parquet") ? rows(duckDb, file) : "";
        if (mention.matcher(rows + Files.readString(file, ISO_8859_1)).find()) {
          found.add(file);
        }
      }
    }
    return found;
  }

  private static String rows(Connection duckDb, Path file) throws SQLException {
    try (Statement statement = duckDb.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "select coalesce(string_agg(t::string), '') from read_parquet(%s) t"
                    .formatted(DuckDb.literal(file.toString())))) {
      rows.next();
      return rows.getString(1);
    }
  }
}
