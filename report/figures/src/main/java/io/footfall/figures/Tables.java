package io.footfall.figures;

import io.footfall.settings.Settings;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.Statistic;
import io.footfall.store.Snapshot;
import io.footfall.table.Table;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One committed state of the warehouse or of MySQL, for one thread at a time. */
public abstract class Tables implements AutoCloseable {
  /** Makes a value of one row. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Takes the rows of a result, one call for each. */
  @FunctionalInterface
  interface RowHandler {
    void take(ResultSet row) throws SQLException;
  }

  private static final Pattern PARAMETER = Pattern.compile("\0(\\d+)\0");

  private final List<Object> values = new ArrayList<>();
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;
  private int names;
  private @Nullable Catalog catalog;

  Tables() {}

  /** The settings that the tables were made with. */
  public abstract Settings settings();

  /** Changes with each finished import. */
  public abstract String version();

  /** Null for MySQL. */
  public abstract @Nullable Snapshot snapshot();

  /** MySQL lacks the detail. */
  public abstract boolean has(Table table);

  abstract Connection connection() throws SQLException;

  /** What a FROM clause reads a table from. It has at least the days given, or with null all. */
  abstract String relation(Table table, @Nullable Period days) throws SQLException;

  /** Says that every panel will be asked for, so that what several of them read is read once. */
  public void expectAllPanels() {}

  /** Where page views are kept with their visit's dimensions, as {@code visit_*}, if anywhere. */
  @Nullable String pageviewsWithVisits(@Nullable Period days) {
    return null;
  }

  /** The days whose detail is gone. */
  NavigableSet<LocalDate> expiredDays() {
    Snapshot state = snapshot();
    return state == null ? new TreeSet<>() : state.expiredDays();
  }

  /** Where the rows of a view over all days are kept, if anywhere. */
  @Nullable String keptView(Statistic view) {
    return null;
  }

  /** A statistic's query, with the settings filled in, for whatever days its inputs have. */
  String queryOf(Statistic statistic) {
    if (statistic.mode() == Statistic.Mode.VIEW) {
      return statistic.query();
    }

    if (catalog == null) {
      catalog = new Catalog(Map.of(), settings());
    }
    return catalog
        .statistics()
        .get(Statistic.BUILT_IN.indexOf(statistic))
        .query()
        .replace("IN (${days})", "IS NOT NULL");
  }

  /** For a name that no other has. */
  int nextNumber() {
    return names++;
  }

  /** Works out a query's rows for as long as these tables are open, and gives a query for them. */
  String keep(String query) throws SQLException {
    String name = "kept_" + nextNumber();
    run("CREATE TEMPORARY TABLE %s AS %s".formatted(name, query), row -> {});
    return "SELECT * FROM " + name;
  }

  /** What stands for a value until {@link #run}. Equal values get the same. */
  String bind(Object value) {
    if (!values.contains(value)) {
      values.add(value);
    }
    return "\0" + values.indexOf(value) + "\0";
  }

  void run(String sql, RowHandler handler) throws SQLException {
    List<Object> parameters =
        PARAMETER
            .matcher(sql)
            .results()
            .map(mark -> values.get(Integer.parseInt(mark.group(1))))
            .toList();
    try (PreparedStatement statement =
        connection().prepareStatement(PARAMETER.matcher(sql).replaceAll("?"))) {
      running = statement;
      if (cancelled) {
        throw new SQLException("The query was cancelled.");
      }
      for (int i = 0; i < parameters.size(); i++) {
        statement.setObject(i + 1, parameters.get(i));
      }
      if (statement.execute()) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            handler.take(rows);
          }
        }
      }
    } catch (SQLException e) {
      if (!makeRoomAfter(e)) {
        throw e;
      }
      run(sql, handler);
    } finally {
      running = null;
    }
  }

  /** Whether a query failed for want of memory, before its first row, and now has more. */
  boolean makeRoomAfter(SQLException failure) throws SQLException {
    return false;
  }

  /** Makes the running query and all later ones fail. Any thread may call it. */
  public void cancel() {
    cancelled = true;
    Statement statement = running;
    try {
      if (statement != null) {
        statement.cancel();
      }
    } catch (SQLException e) {
      // It has ended meanwhile.
    }
  }

  @Override
  public abstract void close() throws IOException, SQLException;
}
