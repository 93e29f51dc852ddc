package io.footfall.figures;

import static io.footfall.figures.Measure.BANDWIDTH;
import static io.footfall.figures.Measure.BOUNCE_RATE;
import static io.footfall.figures.Measure.BY_BOTS;
import static io.footfall.figures.Measure.HITS;
import static io.footfall.figures.Measure.MEAN_STAY;
import static io.footfall.figures.Measure.PAGEVIEWS;
import static io.footfall.figures.Measure.VISITS;
import static java.util.stream.Collectors.joining;

import java.util.List;

/** The top tables, in the report's order. Each ranks a statistic by its first measure. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
public enum TopTable {
  PAGES("Top pages", "stats_pages", Dimension.PAGE, PAGEVIEWS, MEAN_STAY),
  ENTRY_PAGES("Entry pages", "stats_entry_pages", Dimension.PAGE, VISITS, BOUNCE_RATE),
  EXIT_PAGES("Exit pages", "stats_exit_pages", Dimension.PAGE, VISITS),
  CHANNELS("Channels", "stats_referrers", Dimension.CHANNEL, VISITS, PAGEVIEWS, BOUNCE_RATE),
  REFERRERS(
      "Top referrers",
      "stats_referrers",
      "referrer_host IS NOT NULL",
      Dimension.REFERRER,
      VISITS,
      PAGEVIEWS,
      BOUNCE_RATE),
  KEYWORDS("Search keywords", "stats_keywords", Dimension.KEYWORD, VISITS, PAGEVIEWS),
  CAMPAIGNS("Campaigns", "stats_campaigns", Dimension.CAMPAIGN, VISITS, PAGEVIEWS, BOUNCE_RATE),
  COUNTRIES("Countries", "stats_countries", Dimension.COUNTRY, VISITS, PAGEVIEWS),
  BROWSERS("Browsers", "stats_browsers", Dimension.BROWSER, VISITS, PAGEVIEWS),
  SYSTEMS("Operating systems", "stats_systems", Dimension.SYSTEM, VISITS, PAGEVIEWS),
  DEVICES("Devices", "stats_devices", Dimension.DEVICE, VISITS, PAGEVIEWS),
  STATUSES("Status codes", "stats_statuses", Dimension.STATUS, HITS, BANDWIDTH),
  FAILURES("Failing URLs", "stats_failures", Dimension.FAILING_URL, HITS, BY_BOTS),
  BOTS("Bots", "stats_bots", Dimension.BOT, HITS, BANDWIDTH),
  CLIENTS_BY_HITS("Clients by hits", "stats_clients", Dimension.CLIENT, HITS, BY_BOTS),
  CLIENTS_BY_VISITS("Clients by visits", "stats_clients", "visits > 0", Dimension.CLIENT, VISITS),
  CLIENTS_BY_BANDWIDTH("Clients by bandwidth", "stats_clients", Dimension.CLIENT, BANDWIDTH, HITS);

  final String title;
  final Dimension dimension;
  final List<Measure> measures;
  private final String table;
  private final String condition;

  TopTable(String title, String table, Dimension dimension, Measure... measures) {
    this(title, table, "TRUE", dimension, measures);
  }

  TopTable(String title, String table, String condition, Dimension dimension, Measure... measures) {
    this.title = title;
    this.table = table;
    this.condition = condition;
    this.dimension = dimension;
    this.measures = List.of(measures);
  }

  /** The dimension's columns, then two sums for each measure. Ties go by the dimension. */
  String query(int limit) {
    String sums =
        measures.stream()
            .map(measure -> "sum(%s), sum(%s)".formatted(measure.amount, measure.divisor))
            .collect(joining(", "));
    // MySQL sorts NULL first and DuckDB last, unless told.
    String ties = dimension.columns.replaceAll("\\w+", "$0 IS NULL, $0");
    return "SELECT %1$s, %2$s FROM %3$s WHERE %4$s AND {selected} GROUP BY %1$s ORDER BY sum(%5$s) DESC, %6$s LIMIT %7$s"
        .formatted(dimension.columns, sums, table, condition, measures.get(0).amount, ties, limit);
  }
}
