package io.footfall.clickstream;

import io.footfall.net.Wildcard;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The hosts under which each site was reached on one day. A referrer from one is internal. */
public final class OwnHosts {
  private final List<Wildcard> configured;
  private final Map<String, Set<String>> inferredBySite;

  OwnHosts(List<Wildcard> configured, Map<String, Set<String>> inferredBySite) {
    this.configured = configured;
    this.inferredBySite = inferredBySite;
  }

  public static OwnHosts configured(List<Wildcard> hosts) {
    return new OwnHosts(hosts, Map.of());
  }

  boolean contains(String site, String host) {
    return host.equals(site)
        || inferredBySite.getOrDefault(site, Set.of()).contains(host)
        || Wildcard.anyMatches(configured, host);
  }
}
