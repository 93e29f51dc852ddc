package io.footfall.cli;

import io.footfall.FootfallException;
import io.footfall.duckdb.DuckDb;
import io.footfall.settings.SettingsText;
import io.footfall.statistics.Catalog;
import io.footfall.store.DataFolder;
import io.footfall.store.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Runs a user's query on the state that was last committed. It never waits for a writer. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(name = "sql", description = "Query the warehouse. \"show tables\" lists what there is.")
final class SqlCommand implements Callable<Integer> {
  @ParentCommand private Footfall footfall;

  @Parameters(paramLabel = "QUERY", description = "A query in DuckDB's SQL.")
  private String query;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private ResultFormat format = ResultFormat.TABLE;

  @Override
  public Integer call() throws IOException, SQLException {
    SettingsText settings = footfall.givenSettings();
    if (settings != null) {
      settings.parse();
    }
    DataFolder folder = footfall.dataFolder();
    Snapshot state = folder.snapshot();
    if (!state.exists()) {
      throw new FootfallException(
          "Cannot query "
              + folder.root()
              + ": it holds no warehouse; import a log first, or name the folder with --data.");
    }
    try (DuckDb database = DuckDb.unbounded(Path.of(System.getProperty("java.io.tmpdir")))) {
      database.attach(state, Catalog.TABLES, day -> true);
      try (Statement statement = database.connection().createStatement()) {
        if (statement.execute(query)) {
          format.print(new ResultRows(statement.getResultSet()), footfall.console().out());
        }
      } catch (SQLException e) {
        throw new FootfallException("Cannot run the query: " + e.getMessage(), e);
      }
    }
    if (footfall.console().out().checkError()) {
      throw new FootfallException(
          "Cannot write the whole result: the output is closed or its disk is full.");
    }
    return 0;
  }
}
