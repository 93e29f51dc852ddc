package io.footfall.figures;

import static java.util.stream.Collectors.joining;

import io.footfall.table.FieldType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** The latest visits, and the page views of one. */
final class SingleVisits {
  private static final String LATEST_FIRST = " ORDER BY start_time DESC, visit_id LIMIT ";
  private static final List<Dimension> SHOWN =
      List.of(
          Dimension.ENTRY_PAGE,
          Dimension.CHANNEL,
          Dimension.REFERRER,
          Dimension.COUNTRY,
          Dimension.BROWSER,
          Dimension.DEVICE);

  private SingleVisits() {}

  static Sheet latest(Figures figures, Options options) throws SQLException {
    Scope scope = figures.now().scope;
    List<Dimension> shown = new ArrayList<>(SHOWN);
    if (figures.hasSeveralSites()) {
      shown.add(0, Dimension.SITE);
    }
    Sheet sheet = new Sheet().column("start", "Start", Panel.Type.TIME).note(scope.gapIn("visits"));
    shown.forEach(sheet::column);
    sheet
        .column(Measure.PAGEVIEWS.column)
        .column("duration_seconds", "Duration", Panel.Type.SECONDS)
        .column("visit_id", "Visit", Panel.Type.TEXT);
    scope.read(
        "SELECT start_time, pageviews, duration_seconds, visit_id, %s FROM visits%s%s"
            .formatted(
                shown.stream().map(dimension -> dimension.expression).collect(joining(", ")),
                LATEST_FIRST,
                options.limit() + 1),
        row -> {
          Sheet.Line line = sheet.line().add(localTime(row, scope));
          for (Dimension dimension : shown) {
            line.show(dimension, row.getString(dimension.expression));
          }
          line.add(row.getLong(2)).add(row.getLong(3)).add(row.getString(4));
        });
    return sheet.cut(options.limit());
  }

  /** Of the whole visit, even where a filter chooses only some of its page views. */
  static Sheet clickstream(Figures figures, Options options) throws SQLException {
    record Visit(LocalDate day, long id) {}
    Scope scope = figures.now().scope;
    String asked = options.visit();
    List<Visit> found =
        scope.query(
            "SELECT day, visit_id FROM visits"
                + (asked == null
                    ? LATEST_FIRST + 1
                    : " WHERE visit_id = " + scope.bind(Long.valueOf(asked))),
            row -> new Visit(row.getObject(1, LocalDate.class), row.getLong(2)));
    if (found.isEmpty()) {
      throw new Unavailable(
          asked == null
              ? "There is no visit to show; choose other days, or remove a filter."
              : "That visit is not among those selected; choose another from the latest visits.");
    }
    Visit visit = found.get(0);
    Sheet sheet =
        new Sheet()
            .column("time", "Time", Panel.Type.TIME)
            .column("step", "Step", Panel.Type.COUNT)
            .column(Dimension.PAGE)
            .column("stay_seconds", "Stay", Panel.Type.SECONDS)
            .note("Visit %s.".formatted(visit.id));
    new Scope(scope.tables, null, Period.range(visit.day, visit.day))
        .read(
            "SELECT hit_time, step, path, stay_seconds, site FROM pageviews WHERE visit_id = %s ORDER BY step LIMIT %s"
                .formatted(scope.bind(visit.id), Options.MOST_ROWS + 1),
            row -> {
              Sheet.Line line =
                  sheet
                      .line()
                      .add(localTime(row, scope))
                      .add(row.getLong(2))
                      .key(Dimension.PAGE, row.getString(3))
                      .add(row.getObject(4));
              if (figures.hasSeveralSites()) {
                line.filter(Dimension.SITE, row.getString(5));
              }
            });
    return sheet.cut(Options.MOST_ROWS);
  }

  /** The first column of a row, in the warehouse's zone. */
  private static String localTime(ResultSet row, Scope scope) throws SQLException {
    Instant time = row.getObject(1, LocalDateTime.class).toInstant(ZoneOffset.UTC);
    return FieldType.TIME_TEXT.format(time.atZone(scope.tables.settings().timezone()));
  }
}
