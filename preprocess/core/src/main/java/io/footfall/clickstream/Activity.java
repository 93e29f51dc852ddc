package io.footfall.clickstream;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What the clickstream needs of a day's hits, in pieces that can be sorted by visitor. */
public sealed interface Activity {
  /** By visitor; then tallies; then page views by time, and within a second by their content. */
  Comparator<Activity> ORDER = Activity::compare;

  long visitorId();

  /** A count of some of a visitor's hits. Every visitor has at least one. */
  record Tally(long visitorId, String site, int hits, int botHits) implements Activity {}

  /**
   * A page view. {@code internal} says that its referrer is one of the site's own hosts, which is
   * then left out.
   */
  record View(
      long visitorId,
      long epochSecond,
      String page,
      @Nullable String query,
      @Nullable String referrer,
      boolean internal,
      String ip,
      @Nullable String country,
      @Nullable String browser,
      @Nullable String os,
      String device)
      implements Activity {

    private static final Comparator<@Nullable String> TEXT =
        Comparator.nullsFirst(Comparator.naturalOrder());

    // A view from outside precedes those that it led to, so the visit keeps its source.
    private static final Comparator<View> BY_CONTENT =
        Comparator.comparing(View::internal)
            .thenComparing(View::page)
            .thenComparing(View::query, TEXT)
            .thenComparing(View::referrer, TEXT)
            .thenComparing(View::ip)
            .thenComparing(View::browser, TEXT)
            .thenComparing(View::os, TEXT)
            .thenComparing(View::device);
  }

  private static int compare(Activity left, Activity right) {
    if (left.visitorId() != right.visitorId()) {
      return Long.compare(left.visitorId(), right.visitorId());
    }
    if (left instanceof View first && right instanceof View second) {
      return first.epochSecond() == second.epochSecond()
          ? View.BY_CONTENT.compare(first, second)
          : Long.compare(first.epochSecond(), second.epochSecond());
    }
    return Boolean.compare(left instanceof View, right instanceof View);
  }
}
