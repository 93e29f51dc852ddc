package io.footfall.clickstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.google.common.collect.Maps;
import io.footfall.batch.Batch;
import io.footfall.batch.NumberDictionary;
import io.footfall.batch.TextDictionary;
import io.footfall.batch.TextMemo;
import io.footfall.enrich.SessionIds;
import io.footfall.net.Url;
import io.footfall.settings.SiteHosts;
import io.footfall.table.Hits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a site's own hosts in one day's hits, since common log formats do not name them.
 *
 * <p>The sign of an own host is that the pages it refers from were served by the site. Such a page
 * is evidence unless it is a bare {@code /} that loaded no asset, which is what every other site
 * sends. One piece is enough for the busiest referrer, and for the busiest of those whose served
 * pages loaded assets; any other host needs three, and most of its pages must have been served. A
 * host with no evidence but {@code /} does not compete with one that loaded assets and has another
 * page. The result does not depend on the order of the hits.
 */
final class OwnHostInference {
  private static final Hasher64 HASHER = Hashing.wyhashFinal4();
  private static final long ROOT = hash("/");
  private static final int EVIDENCE_FOR_ANY_HOST = 3;

  private static final class Referrer {
    final NumberDictionary paths = new NumberDictionary();
    final NumberDictionary pathsWithAssets = new NumberDictionary();
    long hits;
  }

  private static final class Site {
    final NumberDictionary servedPaths = new NumberDictionary();
    final Map<String, Referrer> referrers = new HashMap<>();
  }

  /** A referring page, and what is known of it on the site where it was last seen. */
  private static final class Link {
    final @Nullable String host;
    final long path;
    @Nullable Site site;
    @Nullable Referrer referrer;
    boolean loadedAssets;

    Link(@Nullable String text) {
      Url url = Url.parse(text);
      host = url == null ? null : url.host();
      path = url == null ? ROOT : hash(SessionIds.without(url.path()));
    }

    void count(Site on, int hits, boolean withAssets) {
      if (host == null) {
        return;
      }
      if (referrer == null || !on.equals(site)) {
        site = on;
        referrer = on.referrers.computeIfAbsent(host, unused -> new Referrer());
        referrer.paths.intern(path);
        loadedAssets = false;
      }
      referrer.hits += hits;
      if (withAssets && !loadedAssets) {
        referrer.pathsWithAssets.intern(path);
        loadedAssets = true;
      }
    }
  }

  private final Map<String, Site> sites = new HashMap<>();
  private final TextMemo<Link> links = new TextMemo<>(Link::new);

  void add(Batch hits, HitTraits traits, SiteValues paths) {
    List<Site> siteOfCode =
        hits.text(Hits.SITE)
            .mapDistinct(
                name -> sites.computeIfAbsent(requireNonNullElse(name, ""), unused -> new Site()));
    addServedPages(hits, traits, paths, siteOfCode);
    addReferrers(hits, traits, siteOfCode);
  }

  private static void addServedPages(
      Batch hits, HitTraits traits, SiteValues paths, List<Site> siteOfCode) {
    TextDictionary texts = hits.text(Hits.PATH).dictionary();
    int[] served = traits.count(paths, HitTraits.PAGE | HitTraits.SERVED);
    for (int pair = 0; pair < served.length; pair++) {
      if (served[pair] > 0) {
        int code = paths.valueCode(pair);
        long path = hash(texts.bytes(), texts.start(code), texts.length(code));
        siteOfCode.get(paths.siteCode(pair)).servedPaths.intern(path);
      }
    }
  }

  private void addReferrers(Batch hits, HitTraits traits, List<Site> siteOfCode) {
    SiteValues referrers = new SiteValues(hits, Hits.REFERRER);
    List<Link> linkOfCode = links.mapDistinct(hits.text(Hits.REFERRER));
    int[] all = traits.count(referrers, HitTraits.ANY);
    int[] assets = traits.count(referrers, HitTraits.ASSET);
    for (int pair = 0; pair < all.length; pair++) {
      if (all[pair] > 0) {
        linkOfCode
            .get(referrers.valueCode(pair))
            .count(siteOfCode.get(referrers.siteCode(pair)), all[pair], assets[pair] > 0);
      }
    }
  }

  /** The inferred hosts count for the sites that the setting leaves open. */
  OwnHosts result(SiteHosts configured) {
    Map<String, Set<String>> hosts = new HashMap<>();
    sites.forEach((name, site) -> hosts.put(name, ownHosts(site)));
    return new OwnHosts(configured, hosts);
  }

  private static Set<String> ownHosts(Site site) {
    Map<String, Referrer> candidates = new HashMap<>(site.referrers);
    candidates.keySet().removeIf(host -> KnownReferrers.listed(host) != null);
    // A site that borrows an image sends the same as a site of one page, and may be busier.
    if (candidates.values().stream()
        .anyMatch(referrer -> loadsAssets(site, referrer) && hasInnerPage(site, referrer))) {
      candidates
          .values()
          .removeIf(referrer -> evidence(site, referrer) > 0 && !hasInnerPage(site, referrer));
    }
    Set<String> own = busiest(candidates);
    own.removeIf(host -> evidence(site, requireNonNull(candidates.get(host))) == 0);
    candidates.forEach(
        (host, referrer) -> {
          int evidence = evidence(site, referrer);
          int paths = referrer.paths.size() - 1;
          if (evidence >= EVIDENCE_FOR_ANY_HOST && evidence * 2 > paths) {
            own.add(host);
          }
        });
    return own.isEmpty()
        ? busiest(Maps.filterValues(candidates, referrer -> loadsAssets(site, referrer)))
        : own;
  }

  private static Set<String> busiest(Map<String, Referrer> referrers) {
    long most = referrers.values().stream().mapToLong(referrer -> referrer.hits).max().orElse(0);
    return new HashSet<>(Maps.filterValues(referrers, referrer -> referrer.hits == most).keySet());
  }

  private static boolean loadsAssets(Site site, Referrer referrer) {
    return IntStream.range(1, referrer.pathsWithAssets.size())
        .mapToLong(referrer.pathsWithAssets::value)
        .anyMatch(site.servedPaths::contains);
  }

  private static boolean hasInnerPage(Site site, Referrer referrer) {
    return IntStream.range(1, referrer.paths.size())
        .mapToLong(referrer.paths::value)
        .anyMatch(path -> path != ROOT && site.servedPaths.contains(path));
  }

  private static int evidence(Site site, Referrer referrer) {
    int evidence = 0;
    for (int code = 1; code < referrer.paths.size(); code++) {
      long path = referrer.paths.value(code);
      if (site.servedPaths.contains(path)
          && (path != ROOT || referrer.pathsWithAssets.contains(ROOT))) {
        evidence++;
      }
    }
    return evidence;
  }

  private static long hash(String path) {
    byte[] bytes = path.getBytes(UTF_8);
    return hash(bytes, 0, bytes.length);
  }

  private static long hash(byte[] path, int start, int length) {
    return HASHER.hashBytesToLong(path, start, length) >>> 1;
  }
}
