package io.footfall.acceptance;

import static io.footfall.acceptance.HiveWarehouse.line;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same logs go to Hive and to DuckDB, in two runs, of which the second adds to an old day. */
class HiveAgreementIT {
  @RegisterExtension static final Stack STACK = new Stack("hive");

  /** The first two times do not exist in the zones of the client and of the server. */
  private static final String AWKWARD =
      line("08/Mar/2026:02:30:00", "/odd/new-york?utm_campaign=spring")
          + line("06/Sep/2026:00:30:00", "/odd/santiago")
          + line("06/Sep/2026:00:31:00", "/odd/\\x0a\\x01\\x09\\\\N'${env:HOME}\\xe4\\xb8\\xad")
          + line("06/Sep/2026:00:32:00", "/odd/gone")
              .replace("200 512 \"-", "404 512 \"https://a.example/(S(1))/cart%3Bsid%3D2")
          + "no log line\n";

  private static final String OWN =
      """
      -- The day's last hit; ${env:HOME} and \\ are text here.
      -- @column site    TEXT      The site's name.
      -- @column end     TIMESTAMP A word that both engines reserve.
      -- @column never   TIMESTAMP
      -- @column any_bot BOOLEAN
      -- @column size    DOUBLE
      -- @column rounded INT
      WITH all_hits AS (SELECT * FROM hits)
      SELECT day, site, max(hit_time) AS "end", NULL AS never, max(bot) AS any_bot,
             avg(bytes) AS size, avg(bytes) AS rounded
      FROM all_hits
      GROUP BY day, site;
      """;

  private static HiveWarehouse hive;
  private static HiveWarehouse duckDb;
  private static String statementsOfSecondRun;

  @BeforeAll
  static void importTwice(@TempDir Path folder) throws IOException {
    hive = HiveWarehouse.in(folder, STACK, "hdfs://localhost:8020/Hive's-data", "agreement");
    duckDb = HiveWarehouse.in(folder, STACK, "duckdb", "unused");
    List<String> example = Files.readAllLines(Shell.HOME.resolve("examples/access.log"));
    hive.write("own/last_hits.hql", OWN);
    hive.write("first.log", String.join("\n", example.subList(0, 600)) + "\n" + AWKWARD);
    hive.write("late.log", line("03/Mar/2026:10:00:00", "/late"));
    Path serverLog = Stack.FOLDER.resolve("logs/hive.log");

    duckDb.onDuckDb("import", "first.log", "late.log").succeeded();
    hive.onHive("import", "first.log").succeeded();
    int before = Files.readString(serverLog).length();
    Shell.Result second = hive.onHive("import", "late.log");
    statementsOfSecondRun = Files.readString(serverLog).substring(before);

    second.succeeded();
    assertThat(second.err()).isEmpty();
  }

  @Test
  void writesEveryStatisticAsDuckDbDoes() throws IOException {
    List<String> tables =
        duckDb
            .onDuckDb("sql", "--format", "csv", "show tables")
            .succeeded()
            .lines()
            .filter(name -> name.startsWith("stats_") || name.equals("last_hits"))
            .toList();
    String allRows =
        tables.stream()
            .map(name -> "select '%1$s', t::varchar from %1$s t".formatted(name))
            .collect(joining(" union all ", "", " order by all"));

    assertThat(tables).contains("stats_daily", "stats_paths", "last_hits");
    assertThat(hive.onDuckDb("sql", allRows).succeeded())
        .contains("stats_failures", "stats_files", "last_hits")
        .contains("2026-09-06 00:32:00", "/late", "'referrer_path': /cart,")
        .isEqualTo(duckDb.onDuckDb("sql", allRows).succeeded());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from hits where path like '/odd/%' order by hit_time;",
        "with all_days as (select * from last_hits) select * from all_days order by day",
        "select * from stats_cohorts order by day, week",
        "select line_number, line_text from rejects"
      })
  void printsAsDuckDbDoes(String query) throws IOException {
    assertThat(hive.onHive("sql", "--format", "json", query).succeeded())
        .containsAnyOf("2026-03-08 02:30:00", "no log line", "\"week\": 26")
        .isEqualTo(hive.onDuckDb("sql", "--format", "json", query).succeeded());
  }

  @Test
  void repointsOnlyTheLateDayAndItsMonth() throws IOException {
    List<String> changes =
        statementsOfSecondRun
            .lines()
            .filter(
                line -> line.matches(".*Executing.*: (ALTER|DROP|CREATE) .*`agreement`\\.`[a-z].*"))
            .filter(line -> !line.contains("`runs`"))
            .toList();

    assertThat(changes)
        .anyMatch(change -> change.contains("`stats_daily`"))
        .noneMatch(change -> change.contains("`hits`"))
        .allMatch(change -> change.matches(".*= '2026-03-0[13]'\\) SET LOCATION .*"));
    assertThat(
            hive.seenInHive(
                "select h.day, p.pageviews from DB.hits h join DB.stats_pages p on p.path = h.path"
                    + " where h.path = '/late'"))
        .containsExactly("2026-03-03,1");
  }
}
