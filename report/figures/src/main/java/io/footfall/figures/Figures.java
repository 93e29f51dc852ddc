package io.footfall.figures;

import io.footfall.statistics.Statistic;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what people are shown from the statistics, so that terminal and PDF always agree. */
public final class Figures {
  /** The tables that figures are read from. */
  public static final List<Table> INPUT =
      Stream.concat(Stream.of(VisitorDays.TABLE), Statistic.BUILT_IN.stream().map(Statistic::table))
          .toList();

  private static final int MOST_DAYS_BY_HOUR = 4;
  private static final int MOST_DAYS_BY_DAY = 200;

  private final Connection connection;
  private final Totals totals;

  private Figures(Connection connection, Totals totals) {
    this.connection = connection;
    this.totals = totals;
  }

  /** The figures of all days that a connection's tables hold; null if they hold no hit. */
  public static @Nullable Figures of(Connection connection) throws SQLException {
    List<String> sites =
        query(
            connection,
            "SELECT DISTINCT site FROM stats_daily ORDER BY site",
            row -> row.getString(1));
    if (sites.isEmpty()) {
      return null;
    }
    String sql =
        """
        SELECT min(day), max(day), sum(hits), sum(bot_hits), sum(proxy_hits),
               sum(client_errors + server_errors), sum(bytes), sum(pageviews), sum(visits),
               (SELECT count(DISTINCT visitor_id) FROM visitor_days WHERE pageviews > 0),
               sum(bounces), sum(duration_seconds)
        FROM stats_daily
        """;
    RowReader<Totals> reader =
        row ->
            new Totals(
                sites,
                row.getObject(1, LocalDate.class),
                row.getObject(2, LocalDate.class),
                row.getLong(3),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6),
                row.getLong(7),
                row.getLong(8),
                row.getLong(9),
                row.getLong(10),
                row.getLong(11),
                row.getLong(12));
    return new Figures(connection, query(connection, sql, reader).get(0));
  }

  public Totals totals() {
    return totals;
  }

  /** By hour, day or month, whichever suits the length of the period. */
  public Trend trend() throws SQLException {
    long days = ChronoUnit.DAYS.between(totals.firstDay(), totals.lastDay()) + 1;
    if (days <= MOST_DAYS_BY_HOUR) {
      return trend(ChronoUnit.HOURS, "stats_hourly", "hour");
    }
    return days <= MOST_DAYS_BY_DAY
        ? trend(ChronoUnit.DAYS, "stats_daily", "0")
        : trend(ChronoUnit.MONTHS, "stats_monthly", "0");
  }

  public Ranking ranking(TopTable table, int limit) throws SQLException {
    record Ranked(String label, List<String> values, long amount) {}
    RowReader<Ranked> reader =
        row -> {
          int first = row.getMetaData().getColumnCount() - 2 * table.measures.size() + 1;
          List<String> values = new ArrayList<>();
          for (Measure measure : table.measures) {
            int column = first + 2 * values.size();
            values.add(measure.format(row.getLong(column), row.getLong(column + 1)));
          }
          return new Ranked(
              table.dimension.label(row, totals.sites().size() > 1), values, row.getLong(first));
        };
    List<Ranked> ranked = query(connection, table.query(limit), reader);
    double highest = ranked.isEmpty() ? 1 : Math.max(1, ranked.get(0).amount());
    return new Ranking(
        table.title,
        Stream.concat(
                Stream.of(table.dimension.heading),
                table.measures.stream().map(measure -> measure.heading))
            .toList(),
        ranked.stream()
            .map(row -> new Ranking.Row(row.label(), row.values(), row.amount() / highest))
            .toList());
  }

  private Trend trend(ChronoUnit unit, String table, String hour) throws SQLException {
    String sql =
        "SELECT day, %s, sum(pageviews), sum(visits), sum(client_errors), sum(server_errors) FROM %s GROUP BY 1, 2 ORDER BY 1, 2"
            .formatted(hour, table);
    RowReader<Trend.Point> reader =
        row ->
            new Trend.Point(
                row.getObject(1, LocalDate.class).atTime(row.getInt(2), 0),
                row.getLong(3),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6));
    return new Trend(unit, query(connection, sql, reader));
  }

  @FunctionalInterface
  private interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private static <T> List<T> query(Connection connection, String sql, RowReader<T> reader)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(rows));
      }
      return results;
    }
  }
}
