package io.footfall.figures;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import io.footfall.Printable;
import io.footfall.settings.Settings;
import java.time.ZoneId;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The totals of some sites over some days.
 *
 * @param before those of the period before, if they were asked for and it has a hit
 */
public record Totals(
    List<String> sites,
    Period days,
    long hits,
    long botHits,
    long proxyHits,
    long errors,
    long bytes,
    long pageviews,
    long visits,
    long visitors,
    long bounces,
    long durationSeconds,
    @Nullable Totals before) {

  private static final int SITES_NAMED = 3;
  private static final int LONGEST_SITE = 40;

  /** A headline figure, ready to show. Its change is empty if there is nothing to compare. */
  public record Figure(String label, String value, String change) {}

  public List<Figure> headline() {
    return List.of(
        count("Visitors", Totals::visitors),
        count("Visits", Totals::visits),
        count("Page views", Totals::pageviews),
        rate("Bounce rate", Totals::bounces, Totals::visits),
        meanVisit(),
        count("Hits", Totals::hits),
        new Figure("Bandwidth", Quantities.size(bytes), change(Totals::bytes)),
        rate("Hits by bots", Totals::botHits, Totals::hits),
        count("Errors", Totals::errors),
        rate("Error rate", Totals::errors, Totals::hits));
  }

  /** The headline as lines of text, in columns. */
  public List<String> lines() {
    return headline().stream()
        .map(
            figure ->
                "  %-13s %13s   %s"
                    .formatted(figure.label, figure.value, figure.change)
                    .stripTrailing())
        .toList();
  }

  /** The sentences that go under the headline. */
  public List<String> notes() {
    return Stream.of(comparison(), caution()).filter(note -> !Strings.isNullOrEmpty(note)).toList();
  }

  private Figure count(String label, ToLongFunction<Totals> count) {
    return new Figure(label, Quantities.count(count.applyAsLong(this)), change(count));
  }

  private String change(ToLongFunction<Totals> amount) {
    return before == null
        ? ""
        : Quantities.change((double) amount.applyAsLong(before), (double) amount.applyAsLong(this));
  }

  private Figure rate(String label, ToLongFunction<Totals> part, ToLongFunction<Totals> whole) {
    double change = before == null ? Double.NaN : ratio(part, whole) - before.ratio(part, whole);
    return new Figure(
        label,
        Quantities.percent(part.applyAsLong(this), whole.applyAsLong(this)),
        Double.isFinite(change) ? Quantities.points(change) : "");
  }

  private Figure meanVisit() {
    return new Figure(
        "Mean visit",
        Quantities.meanDuration(durationSeconds, visits),
        before == null || visits == 0 || before.visits == 0
            ? ""
            : Quantities.change(
                before.ratio(Totals::durationSeconds, Totals::visits),
                ratio(Totals::durationSeconds, Totals::visits)));
  }

  private double ratio(ToLongFunction<Totals> part, ToLongFunction<Totals> whole) {
    return (double) part.applyAsLong(this) / whole.applyAsLong(this);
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
    return days + " (" + zone + ")";
  }

  /** What the changes are measured against, or nothing. */
  public String comparison() {
    return before == null ? "" : "Changes are against " + before.days + ".";
  }

  /** What the reader must know before trusting the figures, if anything. */
  public @Nullable String caution() {
    return hits == 0 || proxyHits < 0.9 * hits
        ? null
        : "Nearly all hits come from a proxy or a private address, so visitors cannot be told"
            + " apart. If there is a proxy, log X-Forwarded-For as a quoted field after the"
            + " agent.";
  }
}
