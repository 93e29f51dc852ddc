package io.footfall.settings;

import io.footfall.net.Hosts;
import io.footfall.net.Wildcard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code hosts} setting: the own hosts of all sites, and those of single ones. */
public record SiteHosts(List<Wildcard> ofAll, Map<String, List<Wildcard>> bySite) {
  static SiteHosts parse(Setting list) {
    List<Wildcard> ofAll = new ArrayList<>();
    Map<String, List<Wildcard>> bySite = new TreeMap<>();
    for (Setting item : list.items()) {
      if (!item.isMapping()) {
        ofAll.add(item.value("a list of hosts such as *.example.com", SiteHosts::host));
        continue;
      }
      item.withKeys("site", "hosts");
      if (!item.get("site").isSet() || !item.get("hosts").isSet()) {
        throw item.error("must give both keys, as in {site: example.com, hosts: [example.net]}.");
      }
      bySite
          .computeIfAbsent(
              item.get("site").value(SettingsParser.SITE, Hosts::siteName),
              site -> new ArrayList<>())
          .addAll(
              item.get("hosts").listOr(List.of(), "hosts such as *.example.com", SiteHosts::host));
    }
    return new SiteHosts(ofAll, bySite);
  }

  /** Whether any site is left whose hosts must be inferred. */
  public boolean leavesAnyOpen() {
    return ofAll.isEmpty();
  }

  public boolean isSetFor(String site) {
    return !leavesAnyOpen() || bySite.containsKey(site);
  }

  public boolean contains(String site, String host) {
    return Wildcard.anyMatches(ofAll, host)
        || Wildcard.anyMatches(bySite.getOrDefault(site, List.of()), host);
  }

  private static @Nullable Wildcard host(String text) {
    String host = Hosts.siteName(text);
    return host == null ? null : new Wildcard(host);
  }
}
