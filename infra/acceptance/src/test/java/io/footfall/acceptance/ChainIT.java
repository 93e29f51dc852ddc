package io.footfall.acceptance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The whole Hadoop chain beside the one-machine job. */
class ChainIT {
  @RegisterExtension static final Stack STACK = new Stack("hdfs", "yarn", "hive", "mariadb");

  private static final Path LEFT = Stack.FOLDER.resolve("comparison");
  private static final Path SHOP = Shell.HOME.resolve("examples/revenue");
  private static final String SCRIPT = Shell.HOME.resolve("infra/compare-engines").toString();
  private static final String VIEW =
      "192.0.2.77 - - [%s +0000] \"GET %s HTTP/1.1\" 200 512 \"-\" \"Mozilla/5.0 (X11; Linux"
          + " x86_64; rv:128.0) Gecko/20100101 Firefox/128.0\"\n";

  private static final String SHAPING =
      """
      timezone: Asia/Kathmandu
      sections:
        Docs: /docs/*
        商店 😀: [/product/*, /]
      goals:
        It's "odd"; -- \\ ${days} ?: ["/'; --\\\\N", /😀*, /tab*and*line, /long*long*long*x]
        Article: /*/article-*/
      funnels:
        Browsing: [Article, /docs/*, Article, Shop: /product/*]
        Longest: [/, "*", "*", "*", "*", "*", "*", "*", "*", "*"]
        Buying: [/😀*, event:añadir, "event:it's paid"]
      """;

  @TempDir Path folder;

  @Test
  void givesTheSameRowsTakesALateFileAndNoticesAnAlteredRow() throws IOException {
    Shell shell = new Shell(folder).with("FOOTFALL_STACK", Stack.FOLDER.toString());
    String generated =
        shell
            .run(List.of("java", Shell.HOME + "/infra/bench/MakeLog.java", "20000", "3"))
            .succeeded()
            .lines()
            .map(line -> line + " rt=" + Math.floorMod(line.hashCode(), 30_000) / 1000.0 + "\n")
            .collect(joining());
    String odd =
        Stream.of(
                "/tab\\tand\\nline",
                "/\\xF0\\x9F\\x98\\x80\\xFF",
                "/'; --\\\\N",
                "/" + "long".repeat(5000))
            .map(path -> VIEW.formatted("09/Mar/2025:09:00:00", path))
            .collect(joining());
    String broken =
        VIEW.formatted("09/Mar/2025:09:00:01", "/gone")
            .replace("200 512 \"-\"", "404 0 \"http://u:p@WWW.Example.org:81/a;s=1?t=2&id=3#f\"");
    String download = VIEW.formatted("09/Mar/2025:09:00:02", "/file.zip");
    String events =
        Stream.of("a%C3%B1adir", "it%27s+paid&ff_value=0.1", "it%27s+paid&ff_value=19.99")
            .map(
                event ->
                    VIEW.formatted("09/Mar/2025:09:00:03", "/_footfall?ff_page=/&ff_event=" + event)
                        .replace("GET", "POST"))
            .collect(joining());
    Files.writeString(
        folder.resolve("access.log"),
        generated
            + "\r\nno log line\n"
            + odd
            + broken
            + download
            + events
            + view("10:00:00")
            + view("10:50:00").strip());
    Files.writeString(folder.resolve("shaping.yaml"), SHAPING);

    assertThat(shell.run(List.of(SCRIPT, "access.log", "shaping.yaml")).succeeded())
        .containsPattern("hits +20011 rows  hive equal")
        .containsPattern("rejects +1 rows  hive equal")
        .containsPattern("stats_pages +\\d+ rows  hive equal  mysql equal")
        .containsPattern("stats_cohorts +\\d+ rows  hive equal  mysql equal")
        .as("every table has rows to compare")
        .doesNotContain(" 0 rows");
    assertThat(mariadb("select sum(reached) from stats_conversions where name like 'It%'"))
        .isEqualTo("1\n");
    assertThat(mariadb("select sum(reached) from stats_conversions where name = 'Buying'"))
        .isEqualTo("3\n");

    String visits = "select visits from stats_daily where day = '2025-03-10'";
    String cluster = LEFT.resolve("cluster.yaml").toString();
    assertThat(mariadb(visits)).isEqualTo("2\n");
    Files.writeString(
        folder.resolve("late.log"),
        view("10:25:00") + Files.readString(SHOP.resolve("access.log")));
    shell
        .footfall("import", "late.log", "--config", LEFT.resolve("machine.yaml").toString())
        .succeeded();
    STACK.footfall(shell, "run", "late.log", "--config", cluster).succeeded();
    assertThat(
            STACK
                .footfall(shell, "sql", visits, "--format", "csv", "--config", cluster)
                .succeeded())
        .isEqualTo("visits\n1\n");
    assertThat(mariadb(visits)).isEqualTo("1\n");

    mariadb("update stats_daily set bytes = bytes + 1 where day = '2025-03-10'");
    Shell.Result altered = shell.run(List.of(SCRIPT, "--again"));
    assertThat(altered.status()).isEqualTo(1);
    assertThat(altered.out())
        .containsOnlyOnce("DIFFERS")
        .containsPattern("stats_daily +\\d+ rows  hive equal  mysql DIFFERS");

    copiesBusinessTablesBySqoopForHive(shell);
  }

  /** The cluster's warehouse stands by now, and the late log has brought the example's visits. */
  private static void copiesBusinessTablesBySqoopForHive(Shell shell) throws IOException {
    mariadb(Files.readString(SHOP.resolve("shop.sql")) + OddTable.SQL);
    String business =
        "statistics: '%s'\nbusiness: {$1, tables: {orders: all, users: [id, is_staff], %s}}"
            .formatted(SHOP.resolve("statistics"), OddTable.SETTING);
    String cluster = Files.readString(LEFT.resolve("cluster.yaml"));
    String settings =
        Files.writeString(
                LEFT.resolve("business.yaml"),
                cluster.replaceFirst("mysql: \\{(.*), visits: true}", business))
            .toString();

    assertThat(STACK.footfall(shell, "step", "copy", "--config", settings).succeeded())
        .contains("by Sqoop");

    assertThat(
            STACK
                .footfall(shell, "sql", OddTable.QUERY, "--format", "csv", "--config", settings)
                .succeeded())
        .isEqualTo(OddTable.CSV);
    String revenue =
        "select campaign, sum(revenue) r from revenue_by_campaign group by 1 order by 1";
    // In Kathmandu the guest's page of thanks falls on the day after the order: 39.80 + 59.70.
    assertThat(
            STACK
                .footfall(
                    shell, "sql", revenue, "--duckdb", "--format", "csv", "--config", settings)
                .succeeded())
        .isEqualTo("campaign,r\n(not in the log),99.50\noven-ads,89.10\nspring-letter,109.00\n");
  }

  private static String view(String clock) {
    return VIEW.formatted("10/Mar/2025:" + clock, "/a");
  }

  private static String mariadb(String sql) throws IOException {
    String database =
        Files.readString(LEFT.resolve("cluster.yaml"))
            .replaceFirst("(?s).*database: (\\w+).*", "$1");
    return STACK.mariadb(database, sql);
  }
}
