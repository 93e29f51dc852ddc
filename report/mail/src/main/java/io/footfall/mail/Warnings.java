package io.footfall.mail;

import static java.util.stream.Collectors.joining;

import io.footfall.figures.Figures;
import io.footfall.figures.Period;
import io.footfall.figures.Scope;
import io.footfall.figures.Tables;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a reader is told first, so that a dead collector does not pass for a quiet day. */
final class Warnings {
  private static final int USUAL_DAYS = 7;
  private static final int RUNS_NAMED = 5;

  private Warnings() {}

  /** Days with no lines and a rise in server errors, which the statistics alone show. */
  static List<String> ofStatistics(
      Tables tables, @Nullable String site, Period period, LocalDate today) throws SQLException {
    NavigableMap<LocalDate, Share> errors = new TreeMap<>();
    new Scope(tables, site, null)
        .query(
            "SELECT day, sum(server_errors), sum(hits) FROM stats_daily GROUP BY day",
            row ->
                Map.entry(
                    row.getObject(1, LocalDate.class), new Share(row.getLong(2), row.getLong(3))))
        .forEach(day -> errors.put(day.getKey(), day.getValue()));
    List<String> sentences = new ArrayList<>();
    if (!period.last().isBefore(today)) {
      sentences.add("This period is not over.");
    }
    // The days before a site's first line are no outage, unless they are all that there is to show.
    boolean hasLines = errors.keySet().stream().anyMatch(period::contains);
    List<LocalDate> empty =
        period.days().stream()
            .filter(day -> day.isBefore(today) && !errors.containsKey(day))
            .filter(day -> !hasLines || day.isAfter(errors.firstKey()))
            .toList();
    if (!empty.isEmpty()) {
      sentences.add(
          "No lines have arrived for %s. Check that the logs are still written and collected."
              .formatted(list(empty)));
    }
    errors.subMap(period.first(), true, period.last(), true).entrySet().stream()
        .filter(day -> day.getValue().isSharplyAbove(usual(errors, day.getKey())))
        .max(Comparator.comparingLong(day -> day.getValue().part()))
        .ifPresent(
            day ->
                sentences.add(
                    "Server errors (5xx) rose sharply on %s: %s."
                        .formatted(
                            day.getKey(),
                            day.getValue().against(usual(errors, day.getKey()), "hits"))));
    return sentences;
  }

  private static Share usual(NavigableMap<LocalDate, Share> errors, LocalDate day) {
    return errors.subMap(day.minusDays(USUAL_DAYS), day).values().stream()
        .reduce(Share.NONE, Share::plus);
  }

  /** The rejects among all lines. They have no day or site, so two such counts are compared. */
  static Share countRejects(Tables tables) throws SQLException {
    return new Scope(tables, null, null)
        .query(
            "SELECT (SELECT count(*) FROM rejects), sum(hits) FROM stats_daily",
            row -> new Share(row.getLong(1), row.getLong(1) + row.getLong(2)))
        .get(0);
  }

  static List<String> ofRejects(Figures figures, Share now, Share atLastMail) throws SQLException {
    Share added = now.since(atLastMail);
    if (!added.isSharplyAbove(atLastMail)) {
      return List.of();
    }
    // The counts are of all sites, so they would tell one site's readers the others' traffic.
    boolean showsCounts =
        figures.selection().site() == null
            || new Scope(figures.tables(), null, null).sites().size() == 1;
    return List.of(
        "Many lines could not be read%s%s. The log format may have changed; see the table rejects."
            .formatted(
                atLastMail.whole() == 0 ? "" : " since the last report",
                showsCounts ? ": " + added.against(atLastMail, "lines") : ""));
  }

  /** Days in order, with those that follow each other as a range. */
  static String list(List<LocalDate> days) {
    List<Period> runs = new ArrayList<>();
    for (LocalDate day : days) {
      int last = runs.size() - 1;
      if (last >= 0 && runs.get(last).last().plusDays(1).equals(day)) {
        runs.set(last, Period.range(runs.get(last).first(), day));
      } else {
        runs.add(Period.range(day, day));
      }
    }
    return runs.stream().limit(RUNS_NAMED).map(Period::toString).collect(joining(", "))
        + (runs.size() > RUNS_NAMED ? " and later days" : "");
  }
}
