package io.footfall.clickstream;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.net.Url;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What can be said of a hit before its day is over, and so without its visitor's other hits. */
public final class SingleHits {
  /** A page view that the beacon in a row reported. */
  public record TaggedView(int row, String page, TrafficSource source) {}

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

  /** Tests which rows of a batch are page views by the log. */
  public IntPredicate pageViews(Batch hits) {
    TextColumn site = hits.text(Hits.SITE);
    TextColumn referrer = hits.text(Hits.REFERRER);
    return rule.on(hits)
        .and(
            row ->
                !isSpam(
                    hits, row, outsideHost(requireNonNull(site.text(row)), referrer.text(row))));
  }

  /** The page views that the tag reported, on the sites that count from it. */
  public List<TaggedView> taggedViews(Batch hits) {
    TextColumn site = hits.text(Hits.SITE);
    return beacons.reports(hits, row -> true).stream()
        .filter(BeaconRule.Report::isView)
        .map(
            view ->
                new TaggedView(
                    view.row(),
                    view.page(),
                    ownHosts.sourceOf(requireNonNull(site.text(view.row())), view.beacon())))
        .filter(view -> !isSpam(hits, view.row(), view.source().referrerHost()))
        .toList();
  }

  /** The source that a visit has if it starts with this hit. */
  public TrafficSource source(String site, @Nullable String referrer, @Nullable String query) {
    return ownHosts.sourceOf(site, referrer, query);
  }

  private @Nullable String outsideHost(String site, @Nullable String referrer) {
    Url url = Url.parse(referrer);
    return url == null || ownHosts.contains(site, url.host()) ? null : url.host();
  }

  /** Of the rules of behaviour, only the list of spam needs no other hit. It spares a proxy. */
  private boolean isSpam(Batch hits, int row, @Nullable String host) {
    return host != null
        && !countBots
        && hits.numbers(Hits.CLIENT_IS_PROXY).values()[row] == 0
        && spamHosts.of(host) == SpamHosts.Standing.LISTED;
  }
}
