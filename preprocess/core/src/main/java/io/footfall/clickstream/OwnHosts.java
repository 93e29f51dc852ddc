package io.footfall.clickstream;

import io.footfall.net.Beacon;
import io.footfall.net.Url;
import io.footfall.settings.SiteHosts;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The hosts under which each site was reached on one day. A referrer from one is internal. */
final class OwnHosts {
  private final SiteHosts configured;
  private final Map<String, Set<String>> inferredBySite;

  OwnHosts(SiteHosts configured, Map<String, Set<String>> inferredBySite) {
    this.configured = configured;
    this.inferredBySite = inferredBySite;
  }

  /** The source that a visit has if it starts with this referrer and this query. */
  TrafficSource sourceOf(String site, @Nullable String referrer, @Nullable String query) {
    Url url = Url.parse(referrer);
    boolean internal = url != null && contains(site, url.host());
    return SourceRule.of(internal ? null : url, internal, query);
  }

  /** The tag knows its page's host, even where no page is in the log to infer it from. */
  TrafficSource sourceOf(String site, Beacon view) {
    return Beacon.SAME_HOST.equals(view.referrer())
        ? SourceRule.of(null, true, view.linkQuery())
        : sourceOf(site, view.referrer(), view.linkQuery());
  }

  boolean contains(String site, String host) {
    return host.equals(site)
        || (configured.isSetFor(site)
            ? configured.contains(site, host)
            : inferredBySite.getOrDefault(site, Set.of()).contains(host));
  }
}
