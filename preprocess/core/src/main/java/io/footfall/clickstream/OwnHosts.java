package io.footfall.clickstream;

import io.footfall.settings.SiteHosts;
import java.util.Map;
import java.util.Set;

/** The hosts under which each site was reached on one day. A referrer from one is internal. */
public final class OwnHosts {
  private final SiteHosts configured;
  private final Map<String, Set<String>> inferredBySite;

  OwnHosts(SiteHosts configured, Map<String, Set<String>> inferredBySite) {
    this.configured = configured;
    this.inferredBySite = inferredBySite;
  }

  boolean contains(String site, String host) {
    return host.equals(site)
        || (configured.isSetFor(site)
            ? configured.contains(site, host)
            : inferredBySite.getOrDefault(site, Set.of()).contains(host));
  }
}
