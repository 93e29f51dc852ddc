package io.footfall.figures;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.footfall.Printable;
import io.footfall.Recipe;
import io.footfall.settings.Settings;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What people are shown of one selection, so that dashboard, PDF, mail and terminal always agree.
 * The same queries run on the warehouse and on MySQL. It is for one thread at a time.
 */
public final class Figures implements AutoCloseable {
  private static final int MOST_DAYS_BY_HOUR = 4;
  private static final int MOST_DAYS_BY_DAY = 200;
  private static final int SITES_NAMED = 3;
  private static final int LONGEST_SITE = 40;
  private static final double NEARLY_ALL = 0.9;

  /** What was logged for a site on a day, before filters. */
  private record Logged(String site, LocalDate day, long hits, long proxyHits, long pageviews) {}

  private final Tables tables;
  private final Selection selection;
  private final Spellings spellings;
  private final List<Logged> logged;
  private final List<Logged> loggedBefore;
  private final List<String> sites;
  private final Tally now;
  private final @Nullable Tally previous;
  private final boolean hasSeveralSites;
  private final Conversions conversions;

  /** The period may hold no hit. Closing these figures closes the tables. */
  public Figures(Tables tables, Selection typed) throws SQLException {
    this.tables = tables;
    Period period = typed.period();
    Period both = period == null ? null : Period.range(period.previous().first(), period.last());
    spellings = new Spellings(new Scope(tables, typed.ofSites().during(both)));
    selection = new Scope(tables, typed).obstacle() == null ? spellings.asStored(typed) : typed;
    List<Logged> found =
        new Scope(tables, selection.ofSites().during(both))
            .query(
                "SELECT site, day, hits, proxy_hits, pageviews FROM stats_daily ORDER BY day",
                row ->
                    new Logged(
                        row.getString(1),
                        row.getObject(2, LocalDate.class),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5)));
    logged = found.stream().filter(day -> period == null || period.contains(day.day)).toList();
    loggedBefore = found.subList(0, found.size() - logged.size());
    hasSeveralSites = found.stream().map(Logged::site).distinct().count() > 1;
    previous =
        period == null || loggedBefore.isEmpty()
            ? null
            : new Tally(tables, selection, period.previous());
    LocalDate today = LocalDate.now(tables.settings().timezone());
    Period span =
        logged.isEmpty()
            ? Period.range(today, today)
            : Period.range(logged.get(0).day, logged.get(logged.size() - 1).day);
    now = new Tally(tables, selection, requireNonNullElse(period, span));
    conversions = new Conversions(now);
    if (now.scope.obstacle() == null) {
      selection
          .filters()
          .forEach(filter -> Subsets.requireKnown(filter, tables.settings().analysis()));
    }
    if (selection.site() != null) {
      sites = List.of(selection.site());
    } else if (logged.isEmpty()) {
      // A period with no hit is named for the sites that it lacks.
      sites = new Scope(tables, selection.ofSites().during(null)).sites();
    } else {
      sites = logged.stream().map(Logged::site).distinct().sorted().toList();
    }
  }

  public Selection selection() {
    return selection;
  }

  /** The selected period, or else the days from the first hit to the last. */
  public Period days() {
    return now.days;
  }

  /** The period that changes are measured against, if there is one and it can be. */
  public @Nullable Period before() {
    Tally earlier = earlier();
    return earlier == null ? null : earlier.days;
  }

  /** Whether the site has any hit on these days, before other filters. */
  public boolean hasHits() {
    return !logged.isEmpty();
  }

  /** The same for the period before. */
  public boolean hasHitsBefore() {
    return !loggedBefore.isEmpty();
  }

  /** Hours, days or months, whichever suit the length of the period. */
  public ChronoUnit trendUnit() {
    long length = days().length();
    if (length <= MOST_DAYS_BY_HOUR) {
      return ChronoUnit.HOURS;
    }
    return length <= MOST_DAYS_BY_DAY ? ChronoUnit.DAYS : ChronoUnit.MONTHS;
  }

  public Panel panel(String id, Options options) throws SQLException {
    Panels panel = Panels.of(id);
    try {
      requireFilterable();
      return panel.maker.make(this, options).toPanel(id, panel.title);
    } catch (Unavailable e) {
      return new Panel(id, panel.title, List.of(), List.of(), false, null, e.getMessage());
    }
  }

  public List<Panel> view(View view, Options options) throws SQLException {
    if (view == View.OPERATIONS) {
      now.scope.expectReadersOfHits();
    }
    List<Panel> panels = new ArrayList<>();
    for (String id : view.panels()) {
      panels.add(panel(id, options));
    }
    return panels;
  }

  /** Fails where a filter needs detail that is not there, so that no panel is available. */
  public void requireFilterable() {
    String obstacle = now.scope.obstacle();
    if (obstacle != null) {
      throw new Unavailable(obstacle);
    }
  }

  public String title() {
    if (sites.isEmpty() || sites.equals(List.of(Settings.DEFAULT_SITE))) {
      return "Website traffic";
    }
    return sites.size() > SITES_NAMED
        ? "Traffic of " + Quantities.count(sites.size()) + " sites"
        : sites.stream().map(site -> Printable.of(site, LONGEST_SITE)).collect(joining(", "));
  }

  /** The days, their zone and the filters. */
  public String subtitle() {
    return days()
        + " ("
        + tables.settings().timezone()
        + ")"
        + selection.filters().stream().map(filter -> "; " + filter.label()).collect(joining());
  }

  /** What the reader must know before trusting any of the figures. */
  public List<String> notes() {
    long hits = logged.stream().mapToLong(Logged::hits).sum();
    if (hits == 0) {
      return List.of("No lines were logged in this period.");
    }
    List<String> notes = new ArrayList<>(spellings.notes());
    if (logged.stream().mapToLong(Logged::proxyHits).sum() >= NEARLY_ALL * hits) {
      notes.add(
          "Nearly all hits come from a proxy or a private address, so visitors cannot be told"
              + " apart. If there is a proxy, log X-Forwarded-For as a quoted field after the"
              + " agent.");
    }
    List<Logged> tagged =
        logged.stream()
            .filter(one -> tables.settings().pageViews().fromTag().has(one.site, one.day))
            .toList();
    if (!tagged.isEmpty() && tagged.stream().allMatch(one -> one.pageviews == 0)) {
      notes.add(
          "Page views are counted from the tag, but no page view came from it. See that the pages"
              + " load it and that the server answers a POST to /_footfall with 204, or give"
              + " pageviews.from_tag the day on which it was added.");
    }
    return notes;
  }

  /** A name for the PDF, safe in any folder and header, and another for each site. */
  public String fileName() {
    String site = selection.site();
    String name =
        "footfall-%.80s-"
            .formatted(requireNonNullElse(site, "all-sites"))
            .replaceAll("[^a-z0-9.]+", "-");
    if (site != null && (site.equals("all-sites") || !name.equals("footfall-" + site + "-"))) {
      // The name alone could be another report's. No plain name has two hyphens in a row.
      name += "-" + Recipe.of(site) + "-";
    }
    return name + days().toString().replace(' ', '-') + ".pdf";
  }

  /** The state that these figures are read from. */
  public Tables tables() {
    return tables;
  }

  /** Changes with each finished import. */
  public String version() {
    return tables.version();
  }

  /** Makes the running query and all later ones fail. Any thread may call it. */
  public void cancel() {
    tables.cancel();
  }

  @Override
  public void close() throws IOException, SQLException {
    tables.close();
  }

  Tally now() {
    return now;
  }

  /** Null unless the period before has a hit, and the detail that the filters need. */
  @Nullable Tally earlier() {
    return previous == null || previous.scope.obstacle() != null ? null : previous;
  }

  Conversions conversions() {
    return conversions;
  }

  Tally tally(Period days) {
    return new Tally(tables, selection, days);
  }

  /** What the changes are measured against, or why they cannot be. */
  @Nullable String comparison() {
    if (previous == null) {
      return null;
    }
    return earlier() == null
        ? "There is no comparison, as the detail of %s has expired.".formatted(previous.days)
        : "Changes are against " + previous.days + ".";
  }

  /** Days without a log would pass for a gain or a loss. */
  @Nullable String gapsInComparison() {
    Period before = before();
    if (before == null || !hasHits()) {
      return null;
    }
    long these = logged.stream().map(Logged::day).distinct().count();
    long those = loggedBefore.stream().map(Logged::day).distinct().count();
    return these == days().length() && those == before.length()
        ? null
        : "Hits were logged on %s of %s days, and before on %s of %s."
            .formatted(these, days().length(), those, before.length());
  }

  /** Counts the period before too, since its pages are compared with this one's. */
  boolean hasSeveralSites() {
    return hasSeveralSites;
  }

  /** The start of each selected hour that has a hit, before filters. */
  NavigableSet<LocalDateTime> hoursWithHits() throws SQLException {
    return new TreeSet<>(
        new Scope(tables, selection.ofSites())
            .query(
                "SELECT DISTINCT day, hour FROM stats_hourly",
                row -> row.getObject(1, LocalDate.class).atTime(row.getInt(2), 0)));
  }
}
