package io.footfall.cli;

import io.footfall.FootfallException;
import io.footfall.duckdb.DuckDb;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.SqlEngine;
import io.footfall.store.Snapshot;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Runs a user's query on the state that was last committed. It never waits for a writer. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(
    name = "sql",
    preprocessor = SqlCommand.LeadingComment.class,
    description = "Query the warehouse. \"show tables\" lists what there is.")
final class SqlCommand implements Callable<Integer> {
  private static final Pattern ABOUT_TABLES =
      Pattern.compile("(?i)\\b(show|describe|pragma|information_schema|duckdb_|sqlite_|pg_)");

  /** A query may open with a {@code --} comment. A space in front keeps it from being an option. */
  static final class LeadingComment implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's choice
    public boolean preprocess(
        Stack<String> arguments, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
      arguments.replaceAll(
          word -> word.startsWith("--") && word.contains("\n") ? " " + word : word);
      return false;
    }
  }

  @ParentCommand private Footfall footfall;

  @Parameters(
      paramLabel = "QUERY",
      description = "A query in DuckDB's SQL, or in HiveQL where hive is set.")
  private String query;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private ResultFormat format = ResultFormat.TABLE;

  @Option(names = "--duckdb", description = "Use DuckDB even where hive is set.")
  private boolean onDuckDb;

  @Override
  public Integer call() throws IOException, SQLException {
    Workspace workspace = footfall.workspace();
    Snapshot state = workspace.existingState("query");
    Supplier<DuckDb> embedded = () -> DuckDb.unbounded(TemporaryFolders.ofJava());
    try (SqlEngine engine =
        onDuckDb ? embedded.get() : workspace.sqlEngine(workspace.settings(state), embedded)) {
      Catalog catalog = Catalog.of(state);
      boolean needsAll = ABOUT_TABLES.matcher(query).find();
      Connection connection =
          engine.open(state, needsAll ? catalog.tablesAndViews() : catalog.namedIn(query));
      try (Statement statement = connection.createStatement()) {
        if (statement.execute(query)) {
          format.print(new ResultRows(statement.getResultSet()), footfall.console().out());
        }
      } catch (SQLException e) {
        throw new FootfallException(
            "Cannot run the query on "
                + engine.name()
                + ": "
                + QueryFailure.explain(e, query, connection),
            e);
      }
    }
    return 0;
  }
}
