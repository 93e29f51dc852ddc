package io.footfall.settings;

import io.footfall.net.AddressRange;
import io.footfall.net.PagePattern;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a user can set, with defaults filled in.
 *
 * @param site the site of lines that log no host and whose input names none
 * @param hosts the sites' own hosts; where empty they are inferred
 * @param countryDatabase a user's own file, in place of the bundled one
 * @param data the data folder, as a path or Hadoop URI, where {@code --data} gives none
 * @param statistics the folder of the user's own {@code .hql} files
 */
public record Settings(
    String site,
    SiteHosts hosts,
    List<Input> inputs,
    ZoneId timezone,
    List<AddressRange> trustedProxies,
    @Nullable Path countryDatabase,
    Secret key,
    PageViews pageViews,
    Duration visitTimeout,
    VisitorBasis visitor,
    @Nullable String data,
    @Nullable Path statistics,
    Engine engine,
    HadoopSettings hadoop,
    @Nullable HiveSettings hive,
    @Nullable MySqlSettings mysql,
    @Nullable BusinessSettings business,
    CollectSettings collect,
    FormatSettings formats,
    PrivacySettings privacy,
    ScheduleSettings schedule,
    ReportSettings report,
    AnalysisSettings analysis,
    BotSettings bots,
    DashboardSettings dashboard,
    StreamSettings stream) {

  public static final String DEFAULT_SITE = "default";

  public static Settings defaults() {
    return SettingsText.NONE.parse();
  }

  Settings withPrivacy(PrivacySettings changed) {
    return new Settings(
        site,
        hosts,
        inputs,
        timezone,
        trustedProxies,
        countryDatabase,
        key,
        pageViews,
        visitTimeout,
        visitor,
        data,
        statistics,
        engine,
        hadoop,
        hive,
        mysql,
        business,
        collect,
        formats,
        changed,
        schedule,
        report,
        analysis,
        bots,
        dashboard,
        stream);
  }

  /** Whether a location names a file system, as {@code hdfs://} does. */
  public static boolean isUri(String location) {
    return location.matches("(?s)[a-z][a-z0-9+.-]+:/.*");
  }

  /** What runs the cleaning and clickstream steps. */
  public enum Engine {
    THREADS,
    MAPREDUCE
  }

  /** A file, folder or glob to import, or {@code -} for standard input. */
  public record Input(String path, @Nullable String site, @Nullable String server) {}

  /** What counts as a page view, and which parameters tell pages apart. */
  public record PageViews(
      List<String> methods,
      List<Integer> statuses,
      List<PagePattern> include,
      List<PagePattern> exclude,
      List<String> parameters,
      boolean countBots,
      TaggedSites fromTag) {}
}
