package io.footfall.cli;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says why a user's query failed, where DuckDB's own message would mislead. */
final class QueryFailure {
  /** All that the driver says of a streamed result that fails before its first rows. */
  private static final String CAUSE_LOST = "Invalid Input Error: Invalid result set";

  /** DuckDB knows only the tables that the query names, so it suggests one of its own. */
  private static final Pattern WRONG_HINT =
      Pattern.compile("(Table with name .* does not exist!)\nDid you mean .*");

  private static final Pattern TOKEN =
      Pattern.compile("(?s)--[^\n]*|/\\*.*?\\*/|(?<end>;)|(?<code>'[^']*'|\"[^\"]*\"|\\S)");

  private QueryFailure() {}

  static String explain(SQLException failure, String query, Connection connection) {
    String message = String.valueOf(failure.getMessage());
    if (message.equals(CAUSE_LOST)) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET jdbc_stream_results = false");
        statement.execute(lastStatement(query));
      } catch (SQLException cause) {
        return String.valueOf(cause.getMessage());
      }
    }
    return WRONG_HINT.matcher(message).replaceFirst("$1 \"show tables\" lists what there is.");
  }

  /** Those before it have had their effect, and must not have it twice. */
  private static String lastStatement(String query) {
    int start = 0;
    int afterEnd = 0;
    for (Matcher token = TOKEN.matcher(query); token.find(); ) {
      if (token.group("end") != null) {
        afterEnd = token.end();
      } else if (token.group("code") != null) {
        start = afterEnd;
      }
    }
    return query.substring(start);
  }
}
