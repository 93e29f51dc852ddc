package io.footfall.figures;

import static java.util.stream.Collectors.joining;

import io.footfall.Printable;
import io.footfall.settings.Settings;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The totals of all days in a warehouse, which has at least one hit. */
public record Totals(
    List<String> sites,
    LocalDate firstDay,
    LocalDate lastDay,
    long hits,
    long botHits,
    long proxyHits,
    long errors,
    long bytes,
    long pageviews,
    long visits,
    long visitors,
    long bounces,
    long durationSeconds) {

  private static final int SITES_NAMED = 3;
  private static final int LONGEST_SITE = 40;

  /** A headline figure, ready to show. */
  public record Figure(String label, String value) {}

  public List<Figure> headline() {
    return List.of(
        new Figure("Visitors", Quantities.count(visitors)),
        new Figure("Visits", Quantities.count(visits)),
        new Figure("Page views", Quantities.count(pageviews)),
        new Figure("Bounce rate", Quantities.percent(bounces, visits)),
        new Figure("Mean visit", Quantities.meanDuration(durationSeconds, visits)),
        new Figure("Hits", Quantities.count(hits)),
        new Figure("Bandwidth", Quantities.size(bytes)),
        new Figure("Hits by bots", Quantities.percent(botHits, hits)),
        new Figure("Errors", Quantities.count(errors)),
        new Figure("Error rate", Quantities.percent(errors, hits)));
  }

  public String title() {
    if (sites.equals(List.of(Settings.DEFAULT_SITE))) {
      return "Website traffic";
    }
    return sites.size() > SITES_NAMED
        ? "Traffic of " + Quantities.count(sites.size()) + " sites"
        : sites.stream().map(site -> Printable.of(site, LONGEST_SITE)).collect(joining(", "));
  }

  public String period(ZoneId zone) {
    return (firstDay.equals(lastDay) ? firstDay : firstDay + " to " + lastDay) + " (" + zone + ")";
  }

  /** What the reader must know before trusting the figures, if anything. */
  public @Nullable String caution() {
    return proxyHits < 0.9 * hits
        ? null
        : "Nearly all hits come from a proxy or a private address, so visitors cannot be told"
            + " apart. If there is a proxy, log X-Forwarded-For as a quoted field after the"
            + " agent.";
  }
}
