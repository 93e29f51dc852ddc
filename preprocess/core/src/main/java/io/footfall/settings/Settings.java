package io.footfall.settings;

import io.footfall.net.AddressRange;
import io.footfall.net.Wildcard;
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
 */
public record Settings(
    String site,
    List<Wildcard> hosts,
    List<Input> inputs,
    ZoneId timezone,
    List<AddressRange> trustedProxies,
    @Nullable Path countryDatabase,
    @Nullable Path keyFile,
    PageViews pageViews,
    Duration visitTimeout,
    VisitorBasis visitor) {

  public static final String DEFAULT_SITE = "default";

  public static Settings defaults() {
    return SettingsText.NONE.parse();
  }

  /** A file, folder or glob to import, or {@code -} for standard input. */
  public record Input(String path, @Nullable String site, @Nullable String server) {}

  /** What counts as a page view, and which parameters tell pages apart. */
  public record PageViews(
      List<String> methods,
      List<Integer> statuses,
      List<Wildcard> include,
      List<Wildcard> exclude,
      List<String> parameters,
      boolean countBots) {}
}
