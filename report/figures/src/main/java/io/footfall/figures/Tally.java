package io.footfall.figures;

import static java.util.Objects.requireNonNull;

import io.footfall.figures.Scope.Reading;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The totals of one period. Those of visits and of hits are each read once, and only if asked. */
final class Tally {
  private static final List<String> OF_VISITS =
      List.of("visitors", "visits", "pageviews", "bounces", "duration_seconds");
  private static final List<String> OF_HITS =
      List.of("hits", "bot_hits", "client_errors", "server_errors", "bytes");

  final Scope scope;
  final Period days;
  private final Map<String, Map<LocalDateTime, Long>> byDay = new HashMap<>();
  private final Map<String, Map<LocalDateTime, Long>> byHour = new HashMap<>();
  private final Map<LocalDateTime, Long> visitorsByMonth = new HashMap<>();
  private long visitors = -1;

  Tally(Tables tables, Selection selection, Period days) {
    this.scope = new Scope(tables, selection.during(days));
    this.days = days;
  }

  /** Of a column of {@code stats_daily}. Visitors are counted distinctly. */
  long total(String column) throws SQLException {
    if (!column.equals("visitors")) {
      return series(column, ChronoUnit.DAYS).values().stream().mapToLong(value -> value).sum();
    }
    if (visitors < 0) {
      scope.read(
          "SELECT count(DISTINCT visitor_id) " + scope.people(), row -> visitors = row.getLong(1));
    }
    return visitors;
  }

  /** A column's total for each hour, day or month that has any, by its start. */
  Map<LocalDateTime, Long> series(String column, ChronoUnit unit) throws SQLException {
    if (unit == ChronoUnit.MONTHS) {
      return byMonth(column);
    }
    boolean hourly = unit == ChronoUnit.HOURS;
    Map<String, Map<LocalDateTime, Long>> read = hourly ? byHour : byDay;
    if (!read.containsKey(column)) {
      List<String> columns = OF_VISITS.contains(column) ? OF_VISITS : OF_HITS;
      Map<String, Map<LocalDateTime, Long>> found = new HashMap<>();
      columns.forEach(name -> found.put(name, new HashMap<>()));
      // No visitor is one of two sites, so the sites' visitors add up.
      scope.read(
          OF_VISITS.contains(column) ? Reading.VISITS_ONLY : Reading.HITS_ONLY,
          "SELECT day, %s, sum(%s) FROM %s GROUP BY day%s"
              .formatted(
                  hourly ? "hour" : "0",
                  String.join("), sum(", columns),
                  hourly ? "stats_hourly" : "stats_daily",
                  hourly ? ", hour" : ""),
          row -> {
            LocalDateTime start = row.getObject(1, LocalDate.class).atTime(row.getInt(2), 0);
            for (int i = 0; i < columns.size(); i++) {
              requireNonNull(found.get(columns.get(i))).put(start, row.getLong(i + 3));
            }
          });
      read.putAll(found);
    }
    return requireNonNull(read.get(column));
  }

  private Map<LocalDateTime, Long> byMonth(String column) throws SQLException {
    if (!column.equals("visitors")) {
      Map<LocalDateTime, Long> months = new HashMap<>();
      series(column, ChronoUnit.DAYS)
          .forEach((day, value) -> months.merge(day.withDayOfMonth(1), value, Long::sum));
      return months;
    }
    if (visitorsByMonth.isEmpty()) {
      scope.read(
          "SELECT year(day), month(day), count(DISTINCT visitor_id) %s GROUP BY 1, 2"
              .formatted(scope.people()),
          row ->
              visitorsByMonth.put(
                  LocalDateTime.of(row.getInt(1), row.getInt(2), 1, 0, 0), row.getLong(3)));
    }
    return visitorsByMonth;
  }
}
