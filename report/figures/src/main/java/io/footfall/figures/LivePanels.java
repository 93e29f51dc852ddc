package io.footfall.figures;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Comparators;
import com.google.common.math.LongMath;
import io.footfall.batch.NumberDictionary;
import io.footfall.clickstream.Channel;
import io.footfall.live.LiveMinutes;
import io.footfall.live.LiveRow;
import io.footfall.live.LiveSource;
import io.footfall.live.PageView;
import io.footfall.settings.Settings;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The panels of the last half hour, whichever source gives it. Their rows are no filters. */
public final class LivePanels {
  private static final int SECONDS_THAT_ARE_NOW = 300;

  private record Kind(String id, String title, Function<LivePanels, Sheet> sheet) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("live_now", "Now", LivePanels::now),
          new Kind("live_hits", "Hits per minute", LivePanels::hits),
          new Kind("live_errors", "Errors per minute", LivePanels::errors),
          new Kind("live_pages", "Top pages", LivePanels::pages),
          new Kind("live_countries", "Countries", LivePanels::countries),
          new Kind("live_visits", "Latest visits", LivePanels::visits));

  public static final List<String> IDS = KINDS.stream().map(Kind::id).toList();

  /** A value, and its site if it means something else on each. */
  private record Label(@Nullable String value, @Nullable String site) {}

  private static final Comparator<Map.Entry<Label, Long>> RANK =
      Comparator.<Map.Entry<Label, Long>>comparingLong(entry -> -entry.getValue())
          .thenComparing(
              Map.Entry::getKey,
              comparing(Label::value, nullsLast(naturalOrder()))
                  .thenComparing(Label::site, nullsLast(naturalOrder())));

  /**
   * As in an import, a second's view from outside precedes those that it led to. Two from outside
   * keep their order, since one may come from an own host that only the whole day would show.
   */
  private static final Comparator<PageView> STEPS =
      comparing(PageView::time)
          .thenComparing(view -> Channel.INTERNAL.code().equals(view.channel()) ? view.page() : "");

  /** Gathered from its last second backwards. */
  private static final class Visit {
    PageView last;
    PageView first;
    long pageViews;

    Visit(PageView last) {
      this.last = last;
      this.first = last;
    }

    void add(PageView view) {
      first = STEPS.compare(view, first) <= 0 ? view : first;
      last = STEPS.compare(view, last) > 0 ? view : last;
      pageViews++;
    }
  }

  private final LiveSource.Traffic traffic;
  private final Settings settings;
  private final int limit;
  private final List<String> sites;
  private final boolean severalSites;
  private final Map<Long, List<LiveRow>> rowsOfMinute = new HashMap<>();
  private final List<PageView> views;

  /** Each visitor's latest page view. */
  private final List<PageView> visitors = new ArrayList<>();

  /** Of one site, or of all if that is null. */
  public LivePanels(
      LiveSource.Traffic traffic, Settings settings, @Nullable String site, int limit) {
    this.traffic = traffic;
    this.settings = settings;
    this.limit = limit;
    this.sites = traffic.minutes().stream().map(LivePanels::site).distinct().sorted().toList();
    this.severalSites = site == null && sites.size() > 1;
    for (LiveRow row : traffic.minutes()) {
      if (site == null || site.equals(site(row))) {
        rowsOfMinute.computeIfAbsent(row.key().time(), minute -> new ArrayList<>()).add(row);
      }
    }
    this.views =
        site == null
            ? traffic.pageViews()
            : traffic.pageViews().stream().filter(view -> view.site().equals(site)).toList();
    NumberDictionary known = new NumberDictionary();
    for (PageView view : views) {
      if (known.intern(view.visitor()) > visitors.size()) {
        visitors.add(view);
      }
    }
  }

  /** The panels where there is no source, each with the same reason. */
  public static List<Panel> unavailable(String reason) {
    return KINDS.stream()
        .map(kind -> new Panel(kind.id, kind.title, List.of(), List.of(), false, null, reason))
        .toList();
  }

  public List<Panel> panels() {
    return KINDS.stream().map(kind -> kind.sheet.apply(this).toPanel(kind.id, kind.title)).toList();
  }

  /** All that had a hit, whichever was chosen. */
  public List<String> sites() {
    return sites;
  }

  /** The moment of the figures, in the warehouse's zone. */
  public String time() {
    return time(traffic.now());
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>(traffic.notes());
    if (traffic.pageViewsSince() > traffic.first()) {
      notes.add(
          "Visitors, pages, countries and visits count from %s on, as no more fit in memory."
              .formatted(time(traffic.pageViewsSince())));
    }
    return notes;
  }

  private Sheet now() {
    long since = traffic.now() - SECONDS_THAT_ARE_NOW;
    long present = visitors.stream().takeWhile(view -> view.time() > since).count();
    Sheet sheet =
        new Sheet()
            .column("figure", "Figure", Panel.Type.TEXT)
            .column("value", "Value", Panel.Type.COUNT)
            .note("Visitors now had a page view in the last 5 minutes.")
            .note("All else is of the last %s.".formatted(LiveSource.MINUTES));
    sheet.line().add("visitors_now", "Visitors now").add(present);
    sheet.line().add("visitors", "Visitors").add(visitors.size());
    sheet.line().add("pageviews", "Page views").add(total(LiveMinutes.PAGEVIEWS));
    sheet.line().add("hits", "Hits").add(total(LiveMinutes.HITS));
    sheet
        .line()
        .add("errors", "Errors")
        .add(total(LiveMinutes.CLIENT_ERRORS) + total(LiveMinutes.SERVER_ERRORS));
    return sheet;
  }

  private Sheet hits() {
    return byMinute(
        List.of(LiveMinutes.HITS, LiveMinutes.PAGEVIEWS, LiveMinutes.BOT_HITS, LiveMinutes.BYTES),
        minuteColumn()
            .column(Measure.HITS.column)
            .column(Measure.PAGEVIEWS.column)
            .column("bot_hits", "By bots", Panel.Type.COUNT)
            .column(Measure.BYTES.column));
  }

  private Sheet errors() {
    return byMinute(
        List.of(LiveMinutes.CLIENT_ERRORS, LiveMinutes.SERVER_ERRORS),
        minuteColumn()
            .column("client_errors", "Client errors (4xx)", Panel.Type.COUNT)
            .column("server_errors", "Server errors (5xx)", Panel.Type.COUNT));
  }

  private static Sheet minuteColumn() {
    return new Sheet().column("start", "Minute", Panel.Type.TIME);
  }

  private Sheet byMinute(List<Field> measures, Sheet sheet) {
    for (long minute = traffic.first(); minute <= traffic.now(); minute += 60) {
      Sheet.Line line = sheet.line().add(time(minute), timeOfDay(minute).substring(0, 5));
      for (Field measure : measures) {
        line.add(sum(rowsOfMinute.getOrDefault(minute, List.of()).stream(), measure));
      }
    }
    return sheet;
  }

  private Sheet pages() {
    Sheet sheet = new Sheet().column(Dimension.PAGE);
    if (severalSites) {
      sheet.column(Dimension.SITE);
    }
    sheet.column(Measure.PAGEVIEWS.column);
    for (Map.Entry<Label, Long> page : ranked(views, this::page)) {
      Label label = page.getKey();
      Sheet.Line line = sheet.line().add(label.value, pageText(label));
      if (severalSites) {
        line.show(Dimension.SITE, label.site);
      }
      line.add(page.getValue());
    }
    return sheet.cut(limit);
  }

  private Sheet countries() {
    Sheet sheet =
        new Sheet().column(Dimension.COUNTRY).column("visitors", "Visitors", Panel.Type.COUNT);
    for (Map.Entry<Label, Long> country :
        ranked(visitors, view -> new Label(view.country(), null))) {
      sheet.line().show(Dimension.COUNTRY, country.getKey().value).add(country.getValue());
    }
    return sheet.cut(limit);
  }

  private Sheet visits() {
    Sheet sheet =
        new Sheet()
            .column("last", "Last seen", Panel.Type.TIME)
            .column("page", "Last page", Panel.Type.TEXT);
    if (severalSites) {
      sheet.column(Dimension.SITE);
    }
    Stream.of(Dimension.CHANNEL, Dimension.REFERRER, Dimension.COUNTRY).forEach(sheet::column);
    sheet
        .column(Dimension.BROWSER)
        .column(Dimension.DEVICE)
        .column(Measure.PAGEVIEWS.column)
        .column("duration_seconds", "Duration", Panel.Type.SECONDS);
    for (Visit visit : latestVisits()) {
      PageView last = visit.last;
      Sheet.Line line =
          sheet
              .line()
              .add(time(last.time()), timeOfDay(last.time()))
              .add(last.page(), pageText(page(last)));
      if (severalSites) {
        line.show(Dimension.SITE, last.site());
      }
      line.show(Dimension.CHANNEL, visit.first.channel())
          .show(Dimension.REFERRER, visit.first.referrerHost())
          .show(Dimension.COUNTRY, last.country())
          .show(Dimension.BROWSER, last.browser())
          .show(Dimension.DEVICE, last.device())
          .add(visit.pageViews)
          .add(last.time() - visit.first.time());
    }
    return sheet.cut(limit);
  }

  /** One more than are shown, if there are as many. */
  private List<Visit> latestVisits() {
    List<Visit> visits = new ArrayList<>();
    Map<Long, Visit> earliestOfVisitor = new HashMap<>();
    for (PageView view : views) {
      Visit visit = earliestOfVisitor.get(view.visitor());
      if (visit == null || !isOneVisit(view, visit.first)) {
        if (visits.size() > limit) {
          continue;
        }
        visit = new Visit(view);
        visits.add(visit);
        earliestOfVisitor.put(view.visitor(), visit);
      }
      visit.add(view);
    }
    return visits;
  }

  private boolean isOneVisit(PageView earlier, PageView later) {
    return later.time() - earlier.time() < settings.visitTimeout().toSeconds()
        && local(earlier.time()).toLocalDate().equals(local(later.time()).toLocalDate());
  }

  /** One more than are shown, if there are as many. */
  private List<Map.Entry<Label, Long>> ranked(
      List<PageView> counted, Function<PageView, Label> by) {
    Map<Label, Long> counts = counted.stream().collect(groupingBy(by, counting()));
    return counts.entrySet().stream().collect(Comparators.least(limit + 1, RANK));
  }

  private Label page(PageView view) {
    return new Label(view.page(), severalSites ? view.site() : null);
  }

  private static String pageText(Label page) {
    return (page.site == null ? "" : Dimension.SITE.text(page.site))
        + Dimension.PAGE.text(page.value);
  }

  private long total(Field measure) {
    return sum(rowsOfMinute.values().stream().flatMap(List::stream), measure);
  }

  private static long sum(Stream<LiveRow> minutes, Field measure) {
    return minutes.mapToLong(row -> row.number(measure)).reduce(0, LongMath::saturatedAdd);
  }

  private static String site(LiveRow minute) {
    return requireNonNull(minute.text(LiveMinutes.SITE));
  }

  private String time(long epochSecond) {
    return FieldType.TIME_TEXT.format(local(epochSecond));
  }

  private ZonedDateTime local(long epochSecond) {
    return Instant.ofEpochSecond(epochSecond).atZone(settings.timezone());
  }

  private String timeOfDay(long epochSecond) {
    String time = time(epochSecond);
    return time.substring(time.indexOf(' ') + 1);
  }
}
