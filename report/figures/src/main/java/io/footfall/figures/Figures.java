package io.footfall.figures;

import io.footfall.statistics.Statistic;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads what people are shown from the statistics, so that terminal, PDF and mail always agree. The
 * same queries run on the warehouse and on MySQL.
 */
public final class Figures {
  /** The tables that figures are read from. */
  public static final List<Table> INPUT =
      Stream.concat(Stream.of(VisitorDays.TABLE), Statistic.BUILT_IN.stream().map(Statistic::table))
          .toList();

  private static final int MOST_DAYS_BY_HOUR = 4;
  private static final int MOST_DAYS_BY_DAY = 200;

  private final Connection connection;
  private final Selection selection;
  private final Totals totals;

  private Figures(Connection connection, Selection selection, Totals totals) {
    this.connection = connection;
    this.selection = selection;
    this.totals = totals;
  }

  /** The figures of all days that a connection's tables hold; null if they hold no hit. */
  public static @Nullable Figures of(Connection connection) throws SQLException {
    return ofAllDays(connection, null);
  }

  /** As {@link #of(Connection)}, for one site or, with null, for all. */
  public static @Nullable Figures ofAllDays(Connection connection, @Nullable String site)
      throws SQLException {
    Selection selection = new Selection(site, null);
    List<LocalDate> days = selection.days(connection);
    if (days.isEmpty()) {
      return null;
    }
    Period span = Period.range(days.get(0), days.get(days.size() - 1));
    return new Figures(connection, selection, totals(connection, selection, span, null));
  }

  /** The figures of a period, which may hold no hit, beside those of the period before. */
  public static Figures of(Connection connection, @Nullable String site, Period period)
      throws SQLException {
    Period previous = period.previous();
    Totals before = totals(connection, new Selection(site, previous), previous, null);
    Selection selection = new Selection(site, period);
    return new Figures(
        connection,
        selection,
        totals(connection, selection, period, before.hits() == 0 ? null : before));
  }

  private static Totals totals(
      Connection connection, Selection selection, Period period, @Nullable Totals before)
      throws SQLException {
    String site = selection.site();
    List<String> found = site == null ? selection.sites(connection) : List.of(site);
    // A period with no hit is named for the sites that it lacks.
    List<String> sites = found.isEmpty() ? new Selection(null, null).sites(connection) : found;
    String sql =
        """
        SELECT sum(hits), sum(bot_hits), sum(proxy_hits),
               sum(client_errors + server_errors), sum(bytes), sum(pageviews), sum(visits),
               (SELECT count(DISTINCT visitor_id) FROM visitor_days
                WHERE pageviews > 0 AND {selected}),
               sum(bounces), sum(duration_seconds)
        FROM stats_daily WHERE {selected}
        """;
    Selection.RowReader<Totals> reader =
        row ->
            new Totals(
                sites,
                period,
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6),
                row.getLong(7),
                row.getLong(8),
                row.getLong(9),
                row.getLong(10),
                before);
    return selection.query(connection, sql, reader).get(0);
  }

  public Selection selection() {
    return selection;
  }

  public Totals totals() {
    return totals;
  }

  /** A name for the PDF, safe in any folder and header. */
  public String fileName() {
    String site = selection.site() == null ? "all sites" : selection.site();
    return "footfall-%.80s-%s.pdf".formatted(site, totals.days()).replaceAll("[^a-z0-9.]+", "-");
  }

  /** By hour, day or month, whichever suits the length of the period. */
  public Trend trend() throws SQLException {
    long days = totals.days().length();
    ChronoUnit unit =
        days <= MOST_DAYS_BY_HOUR
            ? ChronoUnit.HOURS
            : days <= MOST_DAYS_BY_DAY ? ChronoUnit.DAYS : ChronoUnit.MONTHS;
    String sql =
        "SELECT day, %s, sum(pageviews), sum(visits), sum(client_errors), sum(server_errors) FROM %s WHERE {selected} GROUP BY 1, 2"
            .formatted(
                unit == ChronoUnit.HOURS ? "hour" : "0",
                unit == ChronoUnit.HOURS ? "stats_hourly" : "stats_daily");
    Selection.RowReader<Trend.Point> reader =
        row ->
            new Trend.Point(
                start(unit, row.getObject(1, LocalDate.class), row.getInt(2)),
                row.getLong(3),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6));
    List<Trend.Point> read = new ArrayList<>(selection.query(connection, sql, reader));
    Period period = selection.period();
    if (period != null) {
      // A chart shows the whole period that was asked for, so that a gap at either end is seen.
      read.add(new Trend.Point(start(unit, period.first(), 0), 0, 0, 0, 0));
      read.add(new Trend.Point(start(unit, period.last(), 23), 0, 0, 0, 0));
    }
    Map<LocalDateTime, Trend.Point> points = new TreeMap<>();
    read.forEach(point -> points.merge(point.start(), point, Trend.Point::plus));
    return new Trend(unit, List.copyOf(points.values()));
  }

  private static LocalDateTime start(ChronoUnit unit, LocalDate day, int hour) {
    return switch (unit) {
      case HOURS -> day.atTime(hour, 0);
      case DAYS -> day.atStartOfDay();
      default -> day.withDayOfMonth(1).atStartOfDay();
    };
  }

  public Ranking ranking(TopTable table, int limit) throws SQLException {
    record Ranked(String label, List<String> values, long amount) {}
    Selection.RowReader<Ranked> reader =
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
    List<Ranked> ranked = selection.query(connection, table.query(limit), reader);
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
}
