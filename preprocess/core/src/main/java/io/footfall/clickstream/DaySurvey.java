package io.footfall.clickstream;

import io.footfall.batch.Batch;
import io.footfall.settings.Settings;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.util.List;
import java.util.Map;

/** What must be known of a whole day's sites before any one visitor can be judged. */
public final class DaySurvey {
  public static final List<Field> INPUT =
      List.of(Hits.SITE, Hits.PATH, Hits.STATUS, Hits.KIND, Hits.REFERRER, Hits.BOT);

  private final OwnHosts ownHosts;
  private final Map<String, AssetUse> assetUseBySite;

  private DaySurvey(OwnHosts ownHosts, Map<String, AssetUse> assetUseBySite) {
    this.ownHosts = ownHosts;
    this.assetUseBySite = assetUseBySite;
  }

  /** Takes the survey in one pass over the day's hits, in any order. */
  public static final class Builder {
    private final OwnHostInference hosts = new OwnHostInference();
    private final AssetCensus assets = new AssetCensus();
    private final Settings settings;

    public Builder(Settings settings) {
      this.settings = settings;
    }

    /** False if the settings leave nothing to find out. */
    public boolean needsHits() {
      return settings.hosts().leavesAnyOpen() || settings.bots().byBehaviour();
    }

    public void add(Batch hits) {
      HitTraits traits = new HitTraits(hits);
      SiteValues paths = new SiteValues(hits, Hits.PATH);
      if (settings.hosts().leavesAnyOpen()) {
        hosts.add(hits, traits, paths);
      }
      if (settings.bots().byBehaviour()) {
        assets.add(hits, traits, paths);
      }
    }

    public DaySurvey build() {
      return new DaySurvey(hosts.result(settings.hosts()), assets.result());
    }
  }

  OwnHosts ownHosts() {
    return ownHosts;
  }

  AssetUse assetUse(String site) {
    return assetUseBySite.getOrDefault(site, AssetUse.NONE);
  }

  /** A request that got no answer has status 0. */
  static boolean isServed(long status) {
    return (status >= 100 && status < 300) || status == 304;
  }
}
