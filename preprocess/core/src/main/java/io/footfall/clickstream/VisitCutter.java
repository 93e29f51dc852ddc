package io.footfall.clickstream;

import static java.util.Objects.requireNonNull;

import io.footfall.Recipe;
import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.batch.NumberColumn;
import io.footfall.clickstream.Activity.Tally;
import io.footfall.clickstream.Activity.View;
import io.footfall.enrich.Ids;
import io.footfall.enrich.LocalClock;
import io.footfall.settings.Settings;
import io.footfall.table.Pageviews;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import io.footfall.table.Visits;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The second half of the clickstream step: one day's activities in {@link Activity#ORDER} in, and
 * {@code pageviews}, {@code visits} and {@code visitor_days} out. It holds two views at most.
 */
public final class VisitCutter {
  public static final List<Table> OUTPUT =
      List.of(Pageviews.TABLE, Visits.TABLE, VisitorDays.TABLE);

  /** Raise this when a rule of the clickstream changes, so that its tables are rebuilt. */
  private static final int RULES_VERSION = 1;

  private static final int FULL_ROWS = Batch.FULL_ROWS / 2;
  private static final int FULL_TEXT_BYTES = 32 << 20;

  private final Batch pageviews = new Batch(Pageviews.TABLE);
  private final Batch visits = new Batch(Visits.TABLE);
  private final Batch visitorDays = new Batch(VisitorDays.TABLE);
  private final long timeoutSeconds;
  private final LocalClock clock;
  private final BatchSink sink;

  private @Nullable Visitor visitor;
  private @Nullable Visit visit;

  private static final class Visitor {
    final long id;
    final String site;
    long hits;
    long botHits;
    long pageviews;
    long visits;

    Visitor(long id, String site) {
      this.id = id;
      this.site = site;
    }
  }

  private static final class Visit {
    final long id;
    final View first;
    View last;
    int steps = 1;

    Visit(View first) {
      this.id = Ids.visit(first.visitorId(), first.epochSecond());
      this.first = first;
      this.last = first;
    }
  }

  public VisitCutter(Settings settings, BatchSink sink) {
    this.timeoutSeconds = settings.visitTimeout().toSeconds();
    this.clock = new LocalClock(settings.timezone());
    this.sink = sink;
  }

  public static String recipe(Settings settings) {
    Settings.PageViews rule = settings.pageViews();
    return Recipe.of(
        RULES_VERSION,
        KnownReferrers.list(),
        settings.hosts(),
        settings.visitTimeout(),
        rule.methods(),
        rule.statuses(),
        rule.include(),
        rule.exclude(),
        rule.countBots());
  }

  public void accept(Activity activity) throws IOException {
    if (activity instanceof View view) {
      acceptView(requireNonNull(visitor), view);
    } else if (activity instanceof Tally tally) {
      if (visitor == null || visitor.id != tally.visitorId()) {
        endVisitor();
        visitor = new Visitor(tally.visitorId(), tally.site());
      }
      visitor.hits += tally.hits();
      visitor.botHits += tally.botHits();
    }
  }

  public void finish() throws IOException {
    endVisitor();
    for (Batch batch : List.of(pageviews, visits, visitorDays)) {
      if (batch.rows() > 0) {
        sink.accept(batch);
      }
    }
  }

  private void acceptView(Visitor visitor, View view) throws IOException {
    visitor.pageviews++;
    if (visit != null && view.epochSecond() - visit.last.epochSecond() < timeoutSeconds) {
      addPageview(visitor, visit, view.epochSecond() - visit.last.epochSecond());
      visit.last = view;
      visit.steps++;
    } else {
      endVisit(visitor);
      visit = new Visit(view);
      visitor.visits++;
    }
  }

  private void addPageview(Visitor visitor, Visit visit, long staySeconds) throws IOException {
    pageviews.text(Pageviews.SITE).add(visitor.site);
    pageviews.numbers(Pageviews.VISIT_ID).add(visit.id);
    pageviews.numbers(Pageviews.VISITOR_ID).add(visitor.id);
    pageviews.numbers(Pageviews.HIT_TIME).add(visit.last.epochSecond());
    pageviews.numbers(Pageviews.HOUR).add(clock.hour(visit.last.epochSecond()));
    pageviews.numbers(Pageviews.STEP).add(visit.steps);
    pageviews.text(Pageviews.PATH).add(visit.last.page());
    pageviews.numbers(Pageviews.STAY_SECONDS).add(staySeconds);
    flushIfFull(pageviews);
  }

  private void endVisit(Visitor visitor) throws IOException {
    if (visit == null) {
      return;
    }
    addPageview(visitor, visit, NumberColumn.NULL);
    View first = visit.first;
    TrafficSource source = SourceRule.of(first.referrer(), first.internal(), first.query());
    visits.text(Visits.SITE).add(visitor.site);
    visits.numbers(Visits.VISIT_ID).add(visit.id);
    visits.numbers(Visits.VISITOR_ID).add(visitor.id);
    visits.text(Visits.IP).add(first.ip());
    visits.numbers(Visits.START_TIME).add(first.epochSecond());
    visits.numbers(Visits.END_TIME).add(visit.last.epochSecond());
    visits.numbers(Visits.HOUR).add(clock.hour(first.epochSecond()));
    visits.numbers(Visits.DURATION_SECONDS).add(visit.last.epochSecond() - first.epochSecond());
    visits.numbers(Visits.PAGEVIEWS).add(visit.steps);
    visits.text(Visits.ENTRY_PATH).add(first.page());
    visits.text(Visits.EXIT_PATH).add(visit.last.page());
    visits.text(Visits.CHANNEL).add(source.channel().code());
    visits.text(Visits.REFERRER_HOST).add(source.referrerHost());
    visits.text(Visits.KEYWORD).add(source.keyword());
    visits.text(Visits.CAMPAIGN).add(source.campaign());
    visits.text(Visits.COUNTRY).add(first.country());
    visits.text(Visits.BROWSER).add(first.browser());
    visits.text(Visits.OS).add(first.os());
    visits.text(Visits.DEVICE).add(first.device());
    visit = null;
    flushIfFull(visits);
  }

  private void endVisitor() throws IOException {
    if (visitor == null) {
      return;
    }
    endVisit(visitor);
    visitorDays.text(VisitorDays.SITE).add(visitor.site);
    visitorDays.numbers(VisitorDays.VISITOR_ID).add(visitor.id);
    visitorDays.numbers(VisitorDays.HITS).add(visitor.hits);
    visitorDays.numbers(VisitorDays.PAGEVIEWS).add(visitor.pageviews);
    visitorDays.numbers(VisitorDays.VISITS).add(visitor.visits);
    visitorDays.numbers(VisitorDays.BOT).add(visitor.botHits == visitor.hits ? 1 : 0);
    visitor = null;
    flushIfFull(visitorDays);
  }

  private void flushIfFull(Batch batch) throws IOException {
    if (batch.rows() == FULL_ROWS || batch.textBytes() >= FULL_TEXT_BYTES) {
      sink.accept(batch);
      batch.clear();
    }
  }
}
