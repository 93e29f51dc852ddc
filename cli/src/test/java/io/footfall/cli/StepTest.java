package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.store.DataFolder;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import io.footfall.table.Table;
import io.footfall.table.Visits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StepTest extends SandboxTestBase {
  static final String STATISTIC =
      """
      -- Hits by site.
      -- @column site  TEXT   The site.
      -- @column total BIGINT Its hits.
      SELECT day, site, count(%s) AS total FROM hits WHERE day IN (${days}) GROUP BY day, site
      """;

  private static final String COUNTS =
      "select (select count(*) from hits), (select count(*) from pageviews),"
          + " (select sum(pageviews) from stats_daily)";

  private final List<String> lines = Sandbox.randomLines(new Random(4), 600);
  private String settings;

  @BeforeEach
  void writeSettings() throws IOException {
    settings = box.write("footfall.yaml", "inputs: logs\nstatistics: own\n");
    Files.createDirectory(box.folder.resolve("own"));
  }

  @Test
  void readersSeeNothingUntilTheStatisticsAreMade() throws IOException {
    box.write("logs/access.log", A);
    step("clean");
    assertThat(box.attempt("sql", COUNTS).err()).contains("holds no warehouse");
    step("statistics");

    box.write("logs/access.log", A, B, C);
    assertThat(step("clean").count("hits")).isEqualTo(2);
    assertThat(box.rows(COUNTS)).containsExactly("1,1,1");
    assertThat(step("clickstream").count("pageviews")).isEqualTo(3);
    assertThat(box.rows(COUNTS)).containsExactly("1,1,1");
    box.run("check");

    assertThat(step("statistics").count("stats_pages")).isEqualTo(3);
    assertThat(box.rows(COUNTS)).containsExactly("3,3,3");
  }

  @Test
  void showsRejectsThoughTheyMakeNoStatisticStale() throws IOException {
    box.write("logs/access.log", A);
    step("hourly");
    box.write("logs/access.log", A, "no log line\n");

    step("hourly");

    assertThat(box.rows("select count(*) from rejects")).containsExactly("1");
  }

  @Test
  void aFailedStepLosesNothingAndItsRetryFinishes() throws IOException {
    box.write("logs/access.log", A);
    step("hourly");
    box.write("logs/access.log", A, B);
    step("clean");
    step("clickstream");
    Path broken = Path.of(box.write("own/stats_mine.hql", STATISTIC.formatted("no_such_column")));

    Sandbox.Result failed = box.attempt("step", "statistics", "--config", settings);
    assertThat(failed.status()).isEqualTo(1);
    assertThat(box.rows(COUNTS)).containsExactly("1,1,1");
    Files.writeString(broken, STATISTIC.formatted("*"));
    step("statistics");

    assertThat(box.rows(COUNTS)).containsExactly("2,2,2");
    assertThat(box.rows("select total from stats_mine")).containsExactly("2");
  }

  @Test
  void catchesUpOnThreeMissedHoursOfRotatedLogs() throws IOException {
    box.write("logs/access.log", hour(0).substring(0, hour(0).indexOf('\n', 2000) + 1));
    step("hourly");
    box.write("logs/access.log.3.gz", Sandbox.gzip(hour(0)));
    box.write("logs/access.log.2.gz", Sandbox.gzip(hour(1)));
    box.write("logs/access.log.1", hour(2));
    box.write("logs/access.log", hour(3));

    step("hourly");

    assertSameAsOneImport();
  }

  @Test
  void theJobsOfTwoRunsMayComeInAnyOrder() throws IOException {
    List<String> order =
        List.of(
            "clean clickstream", "clean statistics clickstream", "clean merge", "clean statistics");
    for (int hour = 0; hour < order.size(); hour++) {
      box.write("logs/" + hour + ".log", hour(hour));
      for (String name : order.get(hour).split(" ", -1)) {
        step(name);
      }
    }

    assertSameAsOneImport();
  }

  @Test
  void mergingKeepsEveryRowAndMakesNothingStale() throws IOException {
    for (int hour = 0; hour < 4; hour++) {
      box.write("logs/" + hour + ".log", hour(hour));
      step("clean");
    }
    step("statistics");
    String positions = "select source_id, line_number from hits order by all";
    List<String> before = box.rows(positions);
    assertThat(files(Hits.TABLE)).hasSizeGreaterThanOrEqualTo(8);

    assertThat(step("merge").out()).containsPattern("Merged \\d+ files into 3\\.");

    assertThat(files(Hits.TABLE)).hasSize(2);
    assertThat(files(Rejects.TABLE)).hasSize(1);
    assertThat(box.rows(positions)).isEqualTo(before);
    assertThat(step("daily").out())
        .contains("No new rows from clickstream.", "no small files", "names nobody");
    assertSameAsOneImport();
  }

  @Test
  void theDailyFlowStopsAtACheckThatFails() throws IOException {
    box.write("logs/access.log", A);
    step("hourly");
    Files.delete(files(Visits.TABLE).get(0));

    Sandbox.Result result = box.attempt("step", "daily", "--config", settings);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("the layers differ");
    assertThat(result.out()).doesNotContain("merge");
  }

  @Test
  void refusesWhatItCannotRun() {
    assertThat(box.attempt("step", "weekly").err()).contains("name one of hourly, clean,");
    assertThat(box.attempt("step", "clean").err()).contains("Cannot clean without a log");
    assertThat(box.attempt("step", "clickstream").err()).contains("holds no warehouse");
    assertThat(box.data).doesNotExist();
  }

  private Sandbox.Result step(String name) {
    return box.run("step", name, "--config", settings);
  }

  private String hour(int number) {
    return String.join("", lines.subList(150 * number, 150 * (number + 1)));
  }

  private List<Path> files(Table table) {
    return new DataFolder(box.data).snapshot().files(table, day -> true);
  }

  private void assertSameAsOneImport() throws IOException {
    box.run("check");
    List<String> rows = box.allRows();
    box.data = box.folder.resolve("at-once");
    box.take("whole.log", String.join("", lines));
    assertThat(rows).hasSizeGreaterThan(lines.size()).isEqualTo(box.allRows());
  }
}
