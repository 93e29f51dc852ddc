package io.footfall.figures;

import static java.util.stream.Collectors.joining;

import io.footfall.FootfallException;
import io.footfall.Printable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a report is about.
 *
 * @param site null for all sites
 * @param period null for all days
 */
public record Selection(@Nullable String site, @Nullable Period period) {
  private static final String PLACEHOLDER = "{selected}";
  private static final int SITES_NAMED = 5;
  private static final int LONGEST_SITE = 60;

  /** Makes a value of one row. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Refuses a site that is none of those with a hit, as it is most likely mistyped. */
  public static void requireSite(@Nullable String site, List<String> sites) {
    if (site != null && !sites.contains(site)) {
      throw new FootfallException(
          "Cannot report on the site %s: no line of it was imported; name one of %s%s."
              .formatted(
                  Printable.of(site),
                  sites.stream()
                      .limit(SITES_NAMED)
                      .map(name -> Printable.of(name, LONGEST_SITE))
                      .collect(joining(", ")),
                  sites.size() > SITES_NAMED ? " or another in stats_daily" : ""));
    }
  }

  /** The days that have a hit, in order. */
  public List<LocalDate> days(Connection connection) throws SQLException {
    return query(
        connection,
        "SELECT DISTINCT day FROM stats_daily WHERE {selected} ORDER BY day",
        row -> row.getObject(1, LocalDate.class));
  }

  /** The sites that have a hit, in order. */
  public List<String> sites(Connection connection) throws SQLException {
    return query(
        connection,
        "SELECT DISTINCT site FROM stats_daily WHERE {selected} ORDER BY site",
        row -> row.getString(1));
  }

  /** Runs a query in which each <code>{selected}</code> stands for the condition on these rows. */
  public <T> List<T> query(Connection connection, String sql, RowReader<T> reader)
      throws SQLException {
    String days =
        period == null
            ? "TRUE"
            : "day BETWEEN DATE '%s' AND DATE '%s'".formatted(period.first(), period.last());
    String condition = site == null ? days : days + " AND site = ?";
    try (PreparedStatement statement =
        connection.prepareStatement(sql.replace(PLACEHOLDER, "(" + condition + ")"))) {
      for (int i = site == null ? 0 : StringUtils.countMatches(sql, PLACEHOLDER); i > 0; i--) {
        statement.setString(i, site);
      }
      try (ResultSet rows = statement.executeQuery()) {
        List<T> results = new ArrayList<>();
        while (rows.next()) {
          results.add(reader.read(rows));
        }
        return results;
      }
    }
  }
}
