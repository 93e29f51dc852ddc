package io.footfall.clickstream;

import io.footfall.Recipe;
import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.TextColumn;
import io.footfall.enrich.Ids;
import io.footfall.enrich.LocalClock;
import io.footfall.settings.BotSettings;
import io.footfall.settings.Settings;
import io.footfall.table.Events;
import io.footfall.table.Field;
import io.footfall.table.Pageviews;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import io.footfall.table.Visits;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The second half of the clickstream step: one day's sorted {@link Activities} in, and {@code
 * pageviews}, {@code events}, {@code visits} and {@code visitor_days} out.
 *
 * <p>It holds no activity. A row's columns are written as soon as they are known, so the last row
 * of each table is unfinished until the next page view, visit or visitor begins.
 */
public final class VisitCutter {
  public static final List<Table> OUTPUT =
      List.of(Pageviews.TABLE, Events.TABLE, Visits.TABLE, VisitorDays.TABLE);

  /** Raise this when a rule of the clickstream changes, so that its tables are rebuilt. */
  private static final int RULES_VERSION = 7;

  private static final long NOBODY = -1;

  private record Copy(Field from, Field to) {}

  private static final List<Copy> FROM_FIRST_VIEW =
      List.of(
          new Copy(Activities.SITE, Visits.SITE),
          new Copy(Activities.IP, Visits.IP),
          new Copy(Activities.PAGE, Visits.ENTRY_PATH),
          new Copy(Activities.SECTION, Visits.ENTRY_SECTION),
          new Copy(Activities.CHANNEL, Visits.CHANNEL),
          new Copy(Activities.REFERRER_HOST, Visits.REFERRER_HOST),
          new Copy(Activities.REFERRER_NAME, Visits.REFERRER_NAME),
          new Copy(Activities.KEYWORD, Visits.KEYWORD),
          new Copy(Activities.CAMPAIGN, Visits.CAMPAIGN),
          new Copy(Activities.COUNTRY, Visits.COUNTRY),
          new Copy(Activities.BROWSER, Visits.BROWSER),
          new Copy(Activities.OS, Visits.OS),
          new Copy(Activities.DEVICE, Visits.DEVICE));

  private final Batch pageviews = new Batch(Pageviews.TABLE);
  private final Batch visits = new Batch(Visits.TABLE);
  private final Batch visitorDays = new Batch(VisitorDays.TABLE);
  private final long timeoutSeconds;
  private final BotSettings bots;
  private final boolean countBots;
  private final LocalClock clock;
  private final BatchSink sink;
  private final EventPlacer events;

  private long visitorId = NOBODY;
  private Tally tally = new Tally();
  private boolean judged;
  private @Nullable BotRule botRule;
  private long pageviewCount;
  private long visitCount;

  private long visitId;
  private long startTime;
  private long lastTime;

  /** The page views of the open visit; 0 if there is none. */
  private int steps;

  public VisitCutter(Settings settings, BatchSink sink) {
    this.timeoutSeconds = settings.visitTimeout().toSeconds();
    this.bots = settings.bots();
    this.countBots = settings.pageViews().countBots();
    this.clock = new LocalClock(settings.timezone());
    this.sink = sink;
    this.events = new EventPlacer(clock, sink);
  }

  public static String recipe(Settings settings) {
    Settings.PageViews rule = settings.pageViews();
    return Recipe.of(
        RULES_VERSION,
        KnownReferrers.list(),
        SpamHosts.list(),
        settings.bots(),
        settings.hosts(),
        settings.visitTimeout(),
        rule.methods(),
        rule.statuses(),
        rule.include(),
        rule.exclude(),
        rule.countBots(),
        rule.fromTag());
  }

  public void accept(Batch activities, int row) throws IOException {
    long visitor = activities.numbers(Activities.VISITOR_ID).values()[row];
    if (visitor != visitorId) {
      endVisitor();
      visitorId = visitor;
      visitorDays.text(VisitorDays.SITE).add(activities.text(Activities.SITE), row);
    }
    long time = activities.numbers(Activities.TIME).values()[row];
    if (time == NumberColumn.NULL) {
      tally.add(activities, row);
      return;
    }
    if (!countBots && verdict() != null) {
      return;
    }
    boolean inVisit = steps > 0 && time - lastTime < timeoutSeconds;
    if (!activities.text(Activities.EVENT).isNull(row)) {
      events.add(
          activities, row, latestView(), inVisit, inVisit && isOnLatestPage(activities, row));
      return;
    }
    if (inVisit) {
      pageviews.text(Pageviews.NEXT_PATH).add(activities.text(Activities.PAGE), row);
      endPageview(time - lastTime);
    } else {
      endVisit();
      beginVisit(activities, row, time);
    }
    beginPageview(activities, row, time);
    if (events.isWaiting()) {
      events.viewed(activities.text(Activities.PAGE).text(row), time, latestView());
    }
  }

  /** Ends the day. The cutter can then take another. */
  public void finish() throws IOException {
    endVisitor();
    visitorId = NOBODY;
    events.finish();
    for (Batch batch : List.of(pageviews, visits, visitorDays)) {
      batch.emptyInto(sink);
    }
  }

  /** A visitor's tallies come before all page views, so the verdict is known by the first. */
  private @Nullable BotRule verdict() {
    if (!judged) {
      botRule = BotRule.of(tally, bots);
      judged = true;
    }
    return botRule;
  }

  private EventPlacer.Place latestView() {
    return steps == 0 ? EventPlacer.Place.NONE : new EventPlacer.Place(visitId, steps);
  }

  private boolean isOnLatestPage(Batch activities, int row) {
    TextColumn pages = pageviews.text(Pageviews.PATH);
    return pages.compare(pages.size() - 1, activities.text(Activities.PAGE), row) == 0;
  }

  private void beginPageview(Batch activities, int row, long time) {
    pageviewCount++;
    lastTime = time;
    pageviews.text(Pageviews.SITE).add(activities.text(Activities.SITE), row);
    pageviews.numbers(Pageviews.VISIT_ID).add(visitId);
    pageviews.numbers(Pageviews.VISITOR_ID).add(visitorId);
    pageviews.numbers(Pageviews.HIT_TIME).add(time);
    pageviews.numbers(Pageviews.HOUR).add(clock.hour(time));
    pageviews.numbers(Pageviews.STEP).add(++steps);
    pageviews.text(Pageviews.PATH).add(activities.text(Activities.PAGE), row);
    pageviews.text(Pageviews.SECTION).add(activities.text(Activities.SECTION), row);
  }

  private void endPageview(long staySeconds) throws IOException {
    pageviews.numbers(Pageviews.STAY_SECONDS).add(staySeconds);
    flushIfFull(pageviews);
  }

  private void beginVisit(Batch activities, int row, long time) {
    visitCount++;
    visitId = Ids.visit(visitorId, time);
    startTime = time;
    visits.numbers(Visits.VISIT_ID).add(visitId);
    visits.numbers(Visits.VISITOR_ID).add(visitorId);
    visits.numbers(Visits.START_TIME).add(time);
    visits.numbers(Visits.HOUR).add(clock.hour(time));
    for (Copy copy : FROM_FIRST_VIEW) {
      visits.text(copy.to()).add(activities.text(copy.from()), row);
    }
  }

  private void endVisit() throws IOException {
    if (steps == 0) {
      return;
    }
    TextColumn pages = pageviews.text(Pageviews.PATH);
    visits.text(Visits.EXIT_PATH).add(pages, pages.size() - 1);
    visits.numbers(Visits.END_TIME).add(lastTime);
    visits.numbers(Visits.DURATION_SECONDS).add(lastTime - startTime);
    visits.numbers(Visits.PAGEVIEWS).add(steps);
    steps = 0;
    pageviews.text(Pageviews.NEXT_PATH).addNulls(1);
    endPageview(NumberColumn.NULL);
    flushIfFull(visits);
  }

  private void endVisitor() throws IOException {
    if (visitorId == NOBODY) {
      return;
    }
    endVisit();
    events.endVisitor();
    visitorDays.numbers(VisitorDays.VISITOR_ID).add(visitorId);
    visitorDays.numbers(VisitorDays.HITS).add(tally.hits);
    visitorDays.numbers(VisitorDays.PAGEVIEWS).add(pageviewCount);
    visitorDays.numbers(VisitorDays.VISITS).add(visitCount);
    BotRule rule = verdict();
    visitorDays.numbers(VisitorDays.BOT).add(rule != null || tally.botHits == tally.hits ? 1 : 0);
    visitorDays.text(VisitorDays.BOT_RULE).add(rule == null ? null : rule.code());
    visitorDays
        .text(VisitorDays.SPAM_HOST)
        .add(rule == BotRule.REFERRER_SPAM ? tally.advertisedHost() : null);
    tally = new Tally();
    judged = false;
    pageviewCount = 0;
    visitCount = 0;
    flushIfFull(visitorDays);
  }

  private void flushIfFull(Batch batch) throws IOException {
    if (batch.isFull()) {
      batch.emptyInto(sink);
    }
  }
}
