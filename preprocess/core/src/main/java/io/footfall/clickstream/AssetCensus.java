package io.footfall.clickstream;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.footfall.batch.Batch;
import io.footfall.batch.TextDictionary;
import io.footfall.table.Hits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds each site's {@link AssetUse} from what it served to others than declared bots. */
final class AssetCensus {
  private static final class Site {
    long assets;
    long referredAssets;

    /** Scrapers send no referrer, so they cannot outweigh the readers here. */
    long referredPages;
  }

  private final Map<String, Site> sites = new HashMap<>();

  void add(Batch hits, HitTraits traits, SiteValues paths) {
    List<Site> siteOfCode =
        hits.text(Hits.SITE)
            .mapDistinct(
                name -> sites.computeIfAbsent(requireNonNullElse(name, ""), unused -> new Site()));
    int counted = HitTraits.SERVED | HitTraits.NO_DECLARED_BOT;
    int[] assets = traits.count(paths, counted | HitTraits.ASSET);
    int[] referredAssets = traits.count(paths, counted | HitTraits.ASSET | HitTraits.REFERRED);
    int[] referredPages = traits.count(paths, counted | HitTraits.PAGE | HitTraits.REFERRED);
    TextDictionary texts = hits.text(Hits.PATH).dictionary();
    for (int pair = 0; pair < paths.size(); pair++) {
      Site site = siteOfCode.get(paths.siteCode(pair));
      site.referredPages += referredPages[pair];
      if (assets[pair] > 0 && !isIcon(requireNonNull(texts.text(paths.valueCode(pair))))) {
        site.assets += assets[pair];
        site.referredAssets += referredAssets[pair];
      }
    }
  }

  Map<String, AssetUse> result() {
    Map<String, AssetUse> result = new HashMap<>();
    sites.forEach(
        (name, site) -> {
          if (site.assets > 0) {
            boolean usual = site.referredAssets > 0 && site.referredAssets >= site.referredPages;
            result.put(name, usual ? AssetUse.USUAL : AssetUse.SOME);
          }
        });
    return result;
  }

  /** Browsers ask the site itself for icons and the tag, wherever its other assets are. */
  private static boolean isIcon(String path) {
    return path.endsWith(".ico")
        || path.endsWith("/footfall.js")
        || path.endsWith(".webmanifest")
        || path.contains("favicon")
        || path.contains("apple-touch-icon");
  }
}
