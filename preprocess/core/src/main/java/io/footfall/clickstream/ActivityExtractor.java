package io.footfall.clickstream;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.batch.NumberDictionary;
import io.footfall.batch.TextColumn;
import io.footfall.clickstream.Activity.Tally;
import io.footfall.clickstream.Activity.View;
import io.footfall.net.Url;
import io.footfall.settings.Settings;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The first half of the clickstream step: a day's hits in, unsorted activities out. */
public final class ActivityExtractor {
  public static final List<Field> INPUT =
      List.of(
          Hits.SITE,
          Hits.VISITOR_ID,
          Hits.HIT_TIME,
          Hits.METHOD,
          Hits.STATUS,
          Hits.KIND,
          Hits.BOT,
          Hits.PATH,
          Hits.QUERY,
          Hits.PAGE_QUERY,
          Hits.REFERRER,
          Hits.IP,
          Hits.COUNTRY,
          Hits.BROWSER,
          Hits.OS,
          Hits.DEVICE);

  private final PageViewRule rule;
  private final OwnHosts ownHosts;

  public ActivityExtractor(Settings settings, OwnHosts ownHosts) {
    this.rule = new PageViewRule(settings.pageViews());
    this.ownHosts = ownHosts;
  }

  /** The activities of the chosen visitors. */
  public List<Activity> extract(Batch hits, LongPredicate chosen) {
    List<Activity> activities = new ArrayList<>();
    addTallies(hits, chosen, activities);
    addViews(hits, chosen, activities);
    return activities;
  }

  private static void addTallies(Batch hits, LongPredicate chosen, List<Activity> activities) {
    int rows = hits.rows();
    long[] visitors = hits.numbers(Hits.VISITOR_ID).values();
    long[] bots = hits.numbers(Hits.BOT).values();
    NumberDictionary distinct = new NumberDictionary();
    int[] anyRow = new int[rows + 1];
    int[] hitCounts = new int[rows + 1];
    int[] botCounts = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      int code = distinct.intern(visitors[row]);
      anyRow[code] = row;
      hitCounts[code]++;
      botCounts[code] += (int) bots[row];
    }
    Texts site = new Texts(hits, Hits.SITE);
    for (int code = 1; code < distinct.size(); code++) {
      if (chosen.test(distinct.value(code))) {
        activities.add(
            new Tally(
                distinct.value(code),
                site.required(anyRow[code]),
                hitCounts[code],
                botCounts[code]));
      }
    }
  }

  private void addViews(Batch hits, LongPredicate chosen, List<Activity> activities) {
    IntPredicate isPageView = rule.on(hits);
    long[] visitors = hits.numbers(Hits.VISITOR_ID).values();
    long[] times = hits.numbers(Hits.HIT_TIME).values();
    Texts site = new Texts(hits, Hits.SITE);
    Texts path = new Texts(hits, Hits.PATH);
    Texts query = new Texts(hits, Hits.QUERY);
    Texts pageQuery = new Texts(hits, Hits.PAGE_QUERY);
    Texts referrer = new Texts(hits, Hits.REFERRER);
    Texts ip = new Texts(hits, Hits.IP);
    Texts country = new Texts(hits, Hits.COUNTRY);
    Texts browser = new Texts(hits, Hits.BROWSER);
    Texts os = new Texts(hits, Hits.OS);
    Texts device = new Texts(hits, Hits.DEVICE);
    int[] referrers = hits.text(Hits.REFERRER).codes();
    List<@Nullable Url> urls = hits.text(Hits.REFERRER).mapDistinct(Url::parse);

    for (int row = 0, rows = hits.rows(); row < rows; row++) {
      if (isPageView.test(row) && chosen.test(visitors[row])) {
        String content = pageQuery.at(row);
        Url url = urls.get(referrers[row]);
        boolean internal = url != null && ownHosts.contains(site.required(row), url.host());
        activities.add(
            new View(
                visitors[row],
                times[row],
                content == null ? path.required(row) : path.required(row) + "?" + content,
                query.at(row),
                internal ? null : referrer.at(row),
                internal,
                ip.required(row),
                country.at(row),
                browser.at(row),
                os.at(row),
                device.required(row)));
      }
    }
  }

  /** A column whose values become strings when first asked for, and are then shared. */
  private static final class Texts {
    private final TextColumn column;
    private final @Nullable String[] decoded;

    Texts(Batch hits, Field field) {
      this.column = hits.text(field);
      this.decoded = new String[column.dictionary().size()];
    }

    @Nullable String at(int row) {
      int code = column.codes()[row];
      if (decoded[code] == null) {
        decoded[code] = column.dictionary().text(code);
      }
      return decoded[code];
    }

    String required(int row) {
      return requireNonNull(at(row));
    }
  }
}
