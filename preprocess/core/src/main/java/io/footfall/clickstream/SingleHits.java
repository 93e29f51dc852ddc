package io.footfall.clickstream;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.net.Queries;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can be said of a hit before its day is over, and so without its visitor's other hits. */
public final class SingleHits {
  /** The page view in a row, with the source that a visit has if it starts there. */
  public record PageView(int row, String page, TrafficSource source) {}

  private final PageViewRule rule;
  private final BeaconRule beacons;
  private final OwnHosts ownHosts;
  private final SpamHosts spamHosts;
  private final boolean countBots;

  /** No own host is inferred, since that takes a whole day. */
  public SingleHits(Settings settings) {
    this.rule = new PageViewRule(settings);
    this.beacons = new BeaconRule(settings);
    this.ownHosts = new OwnHosts(settings.hosts(), Map.of());
    this.spamHosts = new SpamHosts(settings.bots());
    this.countBots = settings.pageViews().countBots();
  }

  /** The page views by the log, and those that the tag reported on the sites that count from it. */
  public List<PageView> pageViews(Batch hits) {
    return Stream.concat(loggedViews(hits), taggedViews(hits))
        .filter(view -> !isSpam(hits, view))
        .toList();
  }

  private Stream<PageView> loggedViews(Batch hits) {
    TextColumn site = hits.text(Hits.SITE);
    TextColumn path = hits.text(Hits.PATH);
    TextColumn pageQuery = hits.text(Hits.PAGE_QUERY);
    TextColumn referrer = hits.text(Hits.REFERRER);
    TextColumn query = hits.text(Hits.QUERY);
    return IntStream.range(0, hits.rows())
        .filter(rule.on(hits))
        .mapToObj(
            row ->
                new PageView(
                    row,
                    Queries.appendTo(requireNonNull(path.text(row)), pageQuery.text(row)),
                    ownHosts.sourceOf(
                        requireNonNull(site.text(row)), referrer.text(row), query.text(row))));
  }

  private Stream<PageView> taggedViews(Batch hits) {
    TextColumn site = hits.text(Hits.SITE);
    return beacons.reports(hits, row -> true).stream()
        .filter(BeaconRule.Report::isView)
        .map(
            view ->
                new PageView(
                    view.row(),
                    view.page(),
                    ownHosts.sourceOf(requireNonNull(site.text(view.row())), view.beacon())));
  }

  /** Of the rules of behaviour, only the list of spam needs no other hit. It spares a proxy. */
  private boolean isSpam(Batch hits, PageView view) {
    String host = view.source().referrerHost();
    return host != null
        && !countBots
        && hits.numbers(Hits.CLIENT_IS_PROXY).values()[view.row()] == 0
        && spamHosts.of(host) == SpamHosts.Standing.LISTED;
  }
}
