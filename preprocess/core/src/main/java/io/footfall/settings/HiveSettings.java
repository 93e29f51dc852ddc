package io.footfall.settings;

import org.jspecify.annotations.Nullable;

/** The HiveServer2 that runs the statistics and queries in place of DuckDB. */
public record HiveSettings(String url, String database, @Nullable String user, Secret password) {
  static HiveSettings parse(Setting section) {
    section.withKeys("url", "database", "user", "password_file");
    String url = section.get("url").jdbcUrl("jdbc:hive2://host:10000");
    // With no host, the driver would try to start a server of its own.
    if (!url.matches("jdbc:hive2://[^/;?#].*")) {
      throw section.get("url").error("must name a host, as in jdbc:hive2://host:10000.");
    }
    return new HiveSettings(
        url,
        section
            .get("database")
            .valueOr(
                "footfall",
                "a name of small letters, digits and _",
                Setting.matching("[a-z][a-z0-9_]*")),
        section.get("user").valueOrNull("a name", name -> name),
        section.get("password_file").secret("FOOTFALL_HIVE_PASSWORD"));
  }
}
