package io.footfall.clickstream;

import static com.google.common.base.Strings.nullToEmpty;
import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.enrich.RequestKind;
import io.footfall.net.PagePattern;
import io.footfall.net.Queries;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which hits are page views: by default a GET of a page, with status 200 or 304, by no bot. Where a
 * site counts from the tag none is, and {@link BeaconRule} decides.
 */
final class PageViewRule {
  private final Settings.PageViews settings;
  private final ZoneId zone;
  private final BitSet statuses = new BitSet();

  PageViewRule(Settings all) {
    this.settings = all.pageViews();
    this.zone = all.timezone();
    settings.statuses().forEach(statuses::set);
  }

  /** Tests the rows of one batch. */
  IntPredicate on(Batch hits) {
    IntPredicate method = test(hits.text(Hits.METHOD), settings.methods()::contains);
    long[] status = hits.numbers(Hits.STATUS).values();
    IntPredicate reader = byReader(hits);
    IntPredicate fromTag = countsFromTag(hits);
    IntPredicate page =
        settings.include().isEmpty()
            ? test(hits.text(Hits.KIND), RequestKind.PAGE.code()::equals)
            : test(hits.text(Hits.PATH), path -> PagePattern.anyMatches(settings.include(), path))
                .and(test(hits.text(Hits.KIND), RequestKind.BEACON.code()::equals).negate());
    return row ->
        page.test(row)
            && !fromTag.test(row)
            && reader.test(row)
            && method.test(row)
            && statuses.get((int) status[row])
            && !isExcluded(hits, row);
  }

  /** Tests that a hit is by no bot and no excluded client. */
  IntPredicate byReader(Batch hits) {
    long[] bot = hits.numbers(Hits.BOT).values();
    long[] excludedClient = hits.numbers(Hits.CLIENT_EXCLUDED).values();
    return row -> (settings.countBots() || bot[row] == 0) && excludedClient[row] == 0;
  }

  /** Tests that a hit's site counts from the tag on the hit's day. */
  IntPredicate countsFromTag(Batch hits) {
    if (settings.fromTag().isEmpty()) {
      return row -> false;
    }
    TextColumn site = hits.text(Hits.SITE);
    List<Long> since =
        site.mapDistinct(name -> settings.fromTag().firstSecond(nullToEmpty(name), zone));
    long[] times = hits.numbers(Hits.HIT_TIME).values();
    return row -> times[row] >= since.get(site.codes()[row]);
  }

  boolean isExcluded(String path, @Nullable String query) {
    return PagePattern.anyMatches(settings.exclude(), Queries.appendTo(path, query));
  }

  private boolean isExcluded(Batch hits, int row) {
    return !settings.exclude().isEmpty()
        && isExcluded(
            requireNonNull(hits.text(Hits.PATH).text(row)), hits.text(Hits.QUERY).text(row));
  }

  private static IntPredicate test(TextColumn column, Predicate<String> condition) {
    boolean[] holds = new boolean[column.dictionary().size()];
    for (int code = 1; code < holds.length; code++) {
      holds[code] = condition.test(requireNonNull(column.dictionary().text(code)));
    }
    int[] codes = column.codes();
    return row -> holds[codes[row]];
  }
}
