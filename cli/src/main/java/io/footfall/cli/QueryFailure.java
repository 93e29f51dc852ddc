package io.footfall.cli;

import io.footfall.statistics.SqlText;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;

/** Says why a user's query failed, where DuckDB's own message would mislead. */
final class QueryFailure {
  /** All that the driver says of a streamed result that fails before its first rows. */
  private static final String CAUSE_LOST = "Invalid Input Error: Invalid result set";

  /** DuckDB knows only the tables that the query names, so it suggests one of its own. */
  private static final Pattern WRONG_HINT =
      Pattern.compile("(Table with name .* does not exist!)\nDid you mean .*");

  private QueryFailure() {}

  static String explain(SQLException failure, String query, Connection connection) {
    String message = String.valueOf(failure.getMessage());
    if (message.equals(CAUSE_LOST)) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET jdbc_stream_results = false");
        // Those before it have had their effect, and must not have it twice.
        statement.execute(SqlText.lastStatement(query));
      } catch (SQLException cause) {
        return String.valueOf(cause.getMessage());
      }
    }
    return WRONG_HINT.matcher(message).replaceFirst("$1 \"show tables\" lists what there is.");
  }
}
