package io.footfall.enrich;

import org.jspecify.annotations.Nullable;

/** What the user said of a log: the site that it belongs to and the server that wrote it. */
public record Origin(@Nullable String site, @Nullable String server) {
  public static final Origin UNKNOWN = new Origin(null, null);

  /** This origin, with what it leaves open taken from another. */
  public Origin orElse(Origin other) {
    return new Origin(site == null ? other.site : site, server == null ? other.server : server);
  }
}
