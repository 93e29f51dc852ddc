package io.footfall.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A figure that two tables must agree on, for each value of a key on each day.
 *
 * @param key the column that both tables have besides {@code day} and {@code site}, if any
 * @param counted the table that has one row for each
 * @param summed the table that has the figure as a column, named as the counted table is
 */
record Balance(Layer layer, @Nullable String key, String counted, String summed) {
  static final List<Balance> ALL =
      List.of(
          new Balance(Layer.VISITORS, "visitor_id", "hits", "visitor_days"),
          new Balance(Layer.VISITS, "visit_id", "pageviews", "visits"),
          new Balance(Layer.VISITS, "visitor_id", "pageviews", "visitor_days"),
          new Balance(Layer.VISITS, "visitor_id", "visits", "visitor_days"),
          // These hold whatever the statistics' own queries say.
          new Balance(Layer.STATISTICS, null, "hits", "stats_daily"),
          new Balance(Layer.STATISTICS, null, "pageviews", "stats_daily"),
          new Balance(Layer.STATISTICS, null, "visits", "stats_daily"));

  /** Leaves out the expired days, which have no rows to count. */
  void check(Days days, Set<LocalDate> expired, Findings findings)
      throws IOException, SQLException {
    String query =
        """
        SELECT CAST(day AS STRING), sum(counted), sum(summed), count(*) FILTER (counted <> summed) AS wrong
        FROM (
          SELECT day, sum(counted) AS counted, sum(summed) AS summed
          FROM (
            SELECT %1$s, 1 AS counted, 0 AS summed FROM %2$s
            UNION ALL
            SELECT %1$s, 0, coalesce(%2$s, 0) FROM %3$s)
          GROUP BY %1$s)
        GROUP BY day
        HAVING wrong > 0 AND NOT list_contains([%4$s], CAST(day AS STRING))
        """
            .formatted(
                key == null ? "day, site" : "day, site, " + key,
                counted,
                summed,
                expired.stream().map(day -> "'" + day + "'").collect(joining(", ")));
    days.query(
        query,
        row ->
            findings.differs(
                layer,
                "%s %s: sum of %s: %s; values of %s that differ: %s"
                    .formatted(
                        summed,
                        row.getString(1),
                        counted,
                        Digests.contrast(
                            row.getLong(3), "stored", row.getLong(2), "rows in " + counted),
                        requireNonNullElse(key, "site"),
                        Findings.number(row.getLong(4))),
                Findings.RESTORE));
  }
}
