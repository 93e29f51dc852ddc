package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Masking, exclusion and expiry of stored data on HDFS, MapReduce, Hive and MariaDB. */
class PrivacyIT {
  @RegisterExtension static final Stack STACK = new Stack();

  private static final String DATABASE = "footfall_privacy";
  private static final String DATA = "hdfs://localhost:8020/footfall/privacy";
  private static final String STORES =
      """
      data: %s
      mysql: {url: 'jdbc:mysql://localhost:3306/%s', user: footfall, password_file: '%s'}
      """
          .formatted(DATA, DATABASE, Stack.FOLDER.resolve("mysql-password"));

  /** The detail of 10 March expires and that of the 20th stays, whatever today is. */
  @SuppressWarnings("TimeInStaticInitializer") // a day more or less expires the same days
  private static final String PRIVATE =
      STORES
          + "privacy: {mask_ip: true, exclude_clients: [192.0.2.30], keep_days: %s}\n"
              .formatted(
                  ChronoUnit.DAYS.between(
                      LocalDate.of(2025, 3, 15), LocalDate.now(ZoneOffset.UTC)));

  private static final String MAPREDUCE = "engine: mapreduce\n";
  private static final String HIVE =
      "hive: {url: 'jdbc:hive2://localhost:10000', database: " + DATABASE + "}\n";

  @TempDir Path folder;

  @Test
  void aRebuildAppliesThemInEveryStoreAndLaterImportsKeepThem() throws IOException {
    STACK.mariadb("footfall", "create database " + DATABASE);
    Files.writeString(
        folder.resolve("access.log"),
        view(10, "192.0.2.27")
            + view(20, "192.0.2.28")
            + view(20, "192.0.2.29")
            + view(20, "192.0.2.30"));
    footfall(STORES, "import", "access.log");
    footfall(STORES, "export");

    footfall(PRIVATE + MAPREDUCE + HIVE, "rebuild");
    footfall(PRIVATE, "export");

    assertThat(rows(PRIVATE + HIVE, "select day, ip, client_excluded from " + DATABASE + ".hits"))
        .containsExactlyInAnyOrder(
            "2025-03-20,192.0.2.0,false",
            "2025-03-20,192.0.2.0,false",
            "2025-03-20,192.0.2.0,true");
    assertThat(STACK.mariadb(DATABASE, "select day, ip, hits from stats_clients").lines())
        .containsExactly("2025-03-20\t192.0.2.0\t3");
    assertThat(
            STACK.mariadb(DATABASE, "select hits, pageviews, visitors from stats_monthly").lines())
        .containsExactly("4\t3\t3");
    assertThat(STACK.hadoop(new Shell(folder), "fs", "-ls", DATA + "/tables/hits").succeeded())
        .contains("day=2025-03-20")
        .doesNotContain("day=2025-03-10");
    assertThat(footfall(PRIVATE + HIVE, "check")).contains("Hive", "MySQL", "expired: 1.");

    Files.writeString(
        folder.resolve("next.log"),
        view(10, "192.0.2.99") + view(21, "192.0.2.27") + "192.0.2.28 sent no request\n");
    assertThat(footfall(PRIVATE + MAPREDUCE, "import", "next.log")).containsPattern("withheld +1 ");
    assertThat(rows(PRIVATE, "select ip from hits union select line_text from rejects"))
        .containsExactlyInAnyOrder("192.0.2.0", "192.0.2.0 sent no request");
    assertThat(rows(PRIVATE, "select hits, pageviews, visitors from stats_monthly"))
        .containsExactly("5,4,3");
  }

  private static String view(int day, String client) {
    return HiveWarehouse.line(day + "/Mar/2025:10:00:00", "/a").replace("203.0.113.5", client);
  }

  private String footfall(String settings, String... arguments) throws IOException {
    Files.writeString(folder.resolve("footfall.yaml"), settings);
    return STACK.footfall(new Shell(folder), arguments).succeeded();
  }

  private Stream<String> rows(String settings, String query) throws IOException {
    return footfall(settings, "sql", query, "--format", "csv").lines().skip(1);
  }
}
