package io.footfall.figures;

import com.google.common.collect.Iterables;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** How often visitors come, and whether they come back. */
final class Audience {
  /** Each visitor, with the visits of the period up to the number that stands for all above. */
  static final String FREQUENCIES =
      "SELECT visitor_id, least(sum(visits), %s) AS frequency FROM visitor_days WHERE pageviews > 0 GROUP BY visitor_id"
          .formatted(Dimension.MANY);

  private Audience() {}

  static Sheet newAndReturning(Figures figures, Options options) throws SQLException {
    ChronoUnit unit =
        figures.trendUnit() == ChronoUnit.MONTHS ? ChronoUnit.MONTHS : ChronoUnit.DAYS;
    Map<LocalDateTime, Long> fresh = new HashMap<>();
    Map<LocalDateTime, Long> all = new HashMap<>();
    figures
        .now()
        .scope
        .read(
            "SELECT day, sum(new_visitors), sum(returning_visitors) FROM stats_new_visitors GROUP"
                + " BY day",
            row -> {
              LocalDateTime start = Trends.startOf(row.getObject(1, LocalDate.class), unit);
              fresh.merge(start, row.getLong(2), Long::sum);
              all.put(start, row.getLong(2) + row.getLong(3));
            });
    if (unit == ChronoUnit.MONTHS) {
      all.putAll(figures.now().series("visitors", unit));
    }
    Sheet sheet =
        estimate(figures)
            .column("start", Trends.heading(unit), Panel.Type.DAY)
            .column("new", "New", Panel.Type.COUNT)
            .column("returning", "Returning", Panel.Type.COUNT);
    for (LocalDateTime start : Trends.starts(figures.days(), unit)) {
      long first = fresh.getOrDefault(start, 0L);
      Trends.addStart(sheet.line(), start, unit)
          .add(first)
          .add(all.getOrDefault(start, 0L) - first);
    }
    return sheet;
  }

  /** A filter chooses the visitors, and all their visits count. */
  static Sheet visitsPerVisitor(Figures figures, Options options) throws SQLException {
    Scope scope = figures.now().scope;
    String chosen =
        scope.selection.filters().isEmpty()
            ? "TRUE"
            : "visitor_id IN (%s)".formatted(scope.expand("SELECT visitor_id " + scope.people()));
    return spread(
        estimate(figures)
            .column(Dimension.VISITS_PER_VISITOR)
            .column("visitors", "Visitors", Panel.Type.COUNT),
        Dimension.VISITS_PER_VISITOR,
        scope.tables,
        "SELECT frequency, count(*) FROM (%s) f WHERE %s"
            .formatted(scope.unfiltered().expand(FREQUENCIES), chosen));
  }

  static Sheet pagesPerVisit(Figures figures, Options options) throws SQLException {
    Scope scope = figures.now().scope;
    return spread(
        new Sheet().column(Dimension.PAGES_PER_VISIT).column(Measure.VISITS.column),
        Dimension.PAGES_PER_VISIT,
        scope.tables,
        scope.expand(
            "SELECT least(depth, %s), sum(visits) FROM stats_depths".formatted(Dimension.MANY)));
  }

  /**
   * Of the whole weeks that the period touches. A filter chooses the visitors by their first day,
   * and any visit counts as a return.
   */
  static Sheet cohorts(Figures figures, Options options) throws SQLException {
    Period days = figures.days();
    Period weeks =
        Period.range(days.first().with(DayOfWeek.MONDAY), days.last().with(DayOfWeek.SUNDAY));
    Scope chosen = new Scope(figures.tables(), figures.selection().during(weeks));
    Scope all = chosen.unfiltered();
    Map<String, String> given = new HashMap<>();
    if (!chosen.selection.filters().isEmpty()) {
      given.put(
          "visitor_firsts",
          "SELECT * FROM (%s) f WHERE (day, visitor_id) IN (%s)"
              .formatted(
                  all.expand("SELECT * FROM visitor_firsts"),
                  chosen.expand("SELECT day, visitor_id " + chosen.people())));
    }
    Map<LocalDate, Map<Long, Long>> cohorts = new TreeMap<>();
    all.tables.run(
        all.expand("SELECT day, week, sum(visitors) FROM stats_cohorts GROUP BY day, week", given),
        row ->
            cohorts
                .computeIfAbsent(row.getObject(1, LocalDate.class), any -> new HashMap<>())
                .put(row.getLong(2), row.getLong(3)));
    Sheet sheet =
        estimate(figures)
            .column("cohort", "First week", Panel.Type.DAY)
            .column("size", "New visitors", Panel.Type.COUNT)
            .column("week", "Weeks later", Panel.Type.COUNT)
            .column("visitors", "Visitors", Panel.Type.COUNT)
            .column("rate", "Returned", Panel.Type.RATE);
    // A week that has not been logged yet is no week in which nobody came.
    Scope sites = new Scope(figures.tables(), chosen.selection.ofSites());
    LocalDate last = Iterables.getLast(sites.days(), weeks.first());
    // With too many rows the far weeks go, so that the latest cohorts stay.
    int mostWeeks = Math.max(1, Options.MOST_ROWS / Math.max(1, cohorts.size()));
    cohorts.forEach(
        (monday, visitors) -> {
          long size = visitors.getOrDefault(0L, 0L);
          long begun = Math.floorDiv(ChronoUnit.DAYS.between(monday, last), 7) + 1;
          sheet.more(begun > mostWeeks);
          for (long week = 0; week < Math.min(begun, mostWeeks); week++) {
            long came = visitors.getOrDefault(week, 0L);
            sheet
                .line()
                .key(Dimension.COHORT, monday.toString())
                .add(size)
                .add(week)
                .add(came)
                .add(Quantities.ratio(came, size));
          }
        });
    return sheet.cut(Options.MOST_ROWS);
  }

  /** Fills in a row for each small number, with a count and its share. */
  private static Sheet spread(Sheet sheet, Dimension dimension, Tables tables, String sql)
      throws SQLException {
    NavigableMap<Long, Long> counts = new TreeMap<>();
    tables.run(sql + " GROUP BY 1", row -> counts.put(row.getLong(1), row.getLong(2)));
    LongStream.range(1, counts.isEmpty() ? 1 : counts.lastKey())
        .forEach(number -> counts.putIfAbsent(number, 0L));
    long total = counts.values().stream().mapToLong(count -> count).sum();
    sheet.column("share", "Share", Panel.Type.RATE);
    counts.forEach(
        (number, count) ->
            sheet.line().key(dimension, number).add(count).add(Quantities.ratio(count, total)));
    return sheet;
  }

  private static Sheet estimate(Figures figures) {
    return switch (figures.tables().settings().visitor().kind()) {
      case USER, COOKIE -> new Sheet();
      case IP, IP_AND_AGENT ->
          new Sheet()
              .note(
                  "These are estimates: without a cookie or user id (visits.visitor), a visitor"
                      + " whose address changes counts as a new one.");
    };
  }
}
