package io.footfall.check;

import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;

/** Compares the two records that outlive a day's detail: its visitors and its totals. */
final class ExpiredTotals {
  private ExpiredTotals() {}

  static void check(Days month, Set<LocalDate> expired, Findings findings)
      throws IOException, SQLException {
    for (String figure : List.of("hits", "pageviews", "visits")) {
      month.query(
          """
          SELECT CAST(day AS STRING), coalesce(d.total, 0) AS stored, coalesce(v.total, 0) AS summed
          FROM (SELECT day, sum(%1$s) AS total FROM stats_daily GROUP BY day) d
          FULL JOIN (SELECT day, sum(%1$s) AS total FROM visitor_days GROUP BY day) v USING (day)
          WHERE stored <> summed
          """
              .formatted(figure),
          row -> {
            if (expired.contains(LocalDate.parse(row.getString(1)))) {
              findings.differs(
                  Layer.STATISTICS,
                  "stats_daily %s: sum of %s: %s"
                      .formatted(
                          row.getString(1),
                          figure,
                          Digests.contrast(
                              row.getLong(2), "stored", row.getLong(3), "in visitor_days")),
                  Findings.RESTORE);
            }
          });
    }
  }
}
