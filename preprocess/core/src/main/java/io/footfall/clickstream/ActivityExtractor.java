package io.footfall.clickstream;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.net.Queries;
import io.footfall.settings.Settings;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** The first half of the clickstream step: a day's hits in, unsorted {@link Activities} out. */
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
          Hits.CLIENT_IS_PROXY,
          Hits.CLIENT_EXCLUDED,
          Hits.PATH,
          Hits.QUERY,
          Hits.PAGE_QUERY,
          Hits.SECTION,
          Hits.REFERRER,
          Hits.IP,
          Hits.COUNTRY,
          Hits.BROWSER,
          Hits.OS,
          Hits.DEVICE);

  private final PageViewRule rule;
  private final SpamHosts spamHosts;
  private final DaySurvey survey;
  private final BeaconActivities beacons;

  public ActivityExtractor(Settings settings, DaySurvey survey) {
    this.rule = new PageViewRule(settings);
    this.spamHosts = new SpamHosts(settings.bots());
    this.survey = survey;
    this.beacons = new BeaconActivities(settings, survey.ownHosts(), spamHosts);
  }

  /** Appends the activities of the chosen visitors. */
  public void extract(Batch hits, LongPredicate chosen, Batch activities) {
    IntPredicate isPageView = rule.on(hits);
    long[] visitors = hits.numbers(Hits.VISITOR_ID).values();
    int[] views =
        IntStream.range(0, hits.rows())
            .filter(row -> isPageView.test(row) && chosen.test(visitors[row]))
            .toArray();
    Activities.addClients(hits, views, activities);
    activities.text(Activities.SECTION).addAll(hits.text(Hits.SECTION), views);
    addPages(hits, views, activities.text(Activities.PAGE));
    addSources(hits, views, activities);
    Activities.fillUp(activities);

    BatchTallies tallies = new BatchTallies(hits, chosen);
    tallies.addReferrers(views, activities, spamHosts);
    beacons.append(hits, chosen, activities, tallies);
    tallies.appendTo(activities, survey);
  }

  private static void addPages(Batch hits, int[] views, TextColumn pages) {
    TextColumn path = hits.text(Hits.PATH);
    TextColumn pageQuery = hits.text(Hits.PAGE_QUERY);
    for (int row : views) {
      if (pageQuery.isNull(row)) {
        pages.add(path, row);
      } else {
        pages.add(Queries.appendTo(requireNonNull(path.text(row)), pageQuery.text(row)));
      }
    }
  }

  /** Views with no query share the source of the last such view with their referrer and site. */
  private void addSources(Batch hits, int[] views, Batch activities) {
    TextColumn site = hits.text(Hits.SITE);
    TextColumn query = hits.text(Hits.QUERY);
    TextColumn referrer = hits.text(Hits.REFERRER);
    TextColumn[] source =
        Activities.SOURCE.stream().map(activities::text).toArray(TextColumn[]::new);
    int[] siteOfModel = new int[referrer.dictionary().size()];
    int[] model = new int[siteOfModel.length];
    for (int row : views) {
      int code = referrer.codes()[row];
      if (query.isNull(row) && siteOfModel[code] == site.codes()[row]) {
        for (TextColumn column : source) {
          column.addCode(column.codes()[model[code]]);
        }
        continue;
      }
      if (query.isNull(row)) {
        siteOfModel[code] = site.codes()[row];
        model[code] = source[0].size();
      }
      Activities.addSource(
          survey
              .ownHosts()
              .sourceOf(requireNonNull(site.text(row)), referrer.text(row), query.text(row)),
          activities);
    }
  }
}
