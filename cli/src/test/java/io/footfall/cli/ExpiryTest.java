package io.footfall.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.figures.Figures;
import io.footfall.figures.WarehouseSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The detail of 1 and 10 March expires, and that of the 20th stays, whatever today is. */
class ExpiryTest extends SandboxTestBase {
  private static final String KEEP = Sandbox.keepSinceMidMarch();
  private static final String MONTH = "select hits, pageviews, visits, visitors from stats_monthly";
  private static final String LOG =
      on(1, "198.51.100.7", "/first?secret=old")
          + "an old reject\n"
          + on(10, "192.0.2.1", "/a")
          + on(10, "192.0.2.1", "/b")
          + on(20, "192.0.2.1", "/kept")
          + "a new reject\n";
  private static final String BY_METHOD =
      """
      -- @column method TEXT
      -- @column hits BIGINT
      SELECT day, method, count(*) AS hits FROM hits WHERE day IN (${days}) GROUP BY day, method
      """;

  @Test
  void waitsForARebuildThenLeavesTheDiskAndKeepsEveryStatistic() throws IOException {
    box.take("access.log", LOG);
    List<String> statistics = lastingRows();

    assertThat(importWith(KEEP).err()).contains("privacy.keep_days", "footfall rebuild");
    assertThat(StoredText.ofTables(box.data)).contains("198.51.100.7", "secret", "old reject");

    assertThat(box.run("rebuild").err()).contains("2 days from 2025-03-01 to 2025-03-10");

    assertThat(box.paths()).containsExactly("/kept");
    assertThat(box.rows("select day from visits union select day from pageviews"))
        .containsExactly("2025-03-20");
    assertThat(box.rows("select line_text from rejects")).containsExactly("a new reject");
    assertThat(lastingRows()).isEqualTo(statistics);
    assertThat(StoredText.ofTables(box.data))
        .doesNotContain("198.51.100.7", "secret", "old reject");
    assertThat(box.run("check").out()).contains("detail has expired: 2.");
  }

  @Test
  void anExpiredPeriodBeforeStillHadHits() throws IOException, SQLException {
    importWith(KEEP);

    try (WarehouseSource source = Shown.sourceOf(box);
        Figures figures =
            source.open(
                Shown.all(source)
                    .during("2025-03-15", "2025-03-24")
                    .with("page:/kept")
                    .selection())) {
      assertThat(figures.before()).isNull();
      assertThat(figures.hasHitsBefore()).isTrue();
      assertThat(source.state().daysOfSites()).hasToString("{default=2025-03-01 to 2025-03-20}");
    }
  }

  @Test
  void aLateLineIsReportedAndLeavesItsDayAlone() throws IOException {
    importWith(KEEP);
    List<String> statistics = lastingRows();

    Sandbox.Result late = box.take("late.log", on(10, "203.0.113.9", "/late"));

    assertThat(List.of(late.count("Lines read"), late.count("withheld"), late.count("hits")))
        .containsExactly(1L, 1L, 0L);
    assertThat(late.err()).contains("1 late line for 2025-03-10");
    assertThat(lastingRows()).isEqualTo(statistics);
    assertThat(StoredText.ofTables(box.data)).doesNotContain("/late");
    box.run("check");
  }

  @Test
  void aMonthGoesOnCountingItsExpiredDaysAndTheirVisitorsOnce() throws IOException {
    importWith(KEEP);
    assertThat(box.rows(MONTH)).containsExactly("4,4,3,2");

    box.take("new.log", on(21, "198.51.100.7", "/back"), on(22, "203.0.113.9", "/new"));
    assertThat(box.rows(MONTH)).containsExactly("6,6,5,3");

    box.take("old.log", on(5, "203.0.113.10", "/never-seen"));
    assertThat(box.rows(MONTH)).containsExactly("7,7,6,4");
    assertThat(box.paths()).containsExactly("/kept", "/back", "/new");
    box.run("check");
  }

  @Test
  void newSettingsARebuildAndAnUndoReachOnlyTheDaysWithDetail() throws IOException {
    importWith(KEEP);
    String old =
        "select day, path, pageviews from stats_pages where day < '2025-03-15' order by all";
    List<String> pages = box.rows(old);

    assertThat(importWith(KEEP + "pageviews: {exclude: ['/*']}").err()).contains("do not reach");
    assertThat(box.rows(MONTH)).containsExactly("4,3,2,2");

    box.run("rebuild", "--config", box.write("settings.yaml", ""));
    assertThat(box.rows(MONTH)).containsExactly("4,4,3,2");

    box.run("undo", "1");
    assertThat(box.rows(MONTH)).containsExactly("3,3,2,2");
    assertThat(box.rows(old)).hasSize(3).isEqualTo(pages);
    box.run("check");
  }

  @ParameterizedTest
  @CsvSource({
    "timezone: Asia/Shanghai, timezone",
    "site: example.com, site",
    "visits: {visitor: ip}, visits.visitor"
  })
  void aChangeThatNeedsExpiredDetailIsRefused(String changed, String key) throws IOException {
    importWith(KEEP);

    assertThat(refusal("rebuild", KEEP + changed)).contains("Cannot change " + key + ":");
  }

  @Test
  void aUsersOwnStatisticKeepsItsExpiredDays() throws IOException {
    String settings = KEEP + "statistics: own";
    box.write("own/methods.hql", BY_METHOD);
    importWith(settings);

    box.write("own/methods.hql", BY_METHOD.replace("count(*)", "10 * count(*)"));
    importWith(settings);
    assertThat(box.rows("select hits from methods order by day")).containsExactly("1", "2", "10");

    box.write("own/methods.hql", BY_METHOD.replace("hits BIGINT", "hits DOUBLE"));
    assertThat(refusal("rebuild", settings)).contains("methods.hql", "another file name");

    Files.delete(box.folder.resolve("own/methods.hql"));
    assertThat(refusal("run", settings)).contains("expired days of methods", "footfall rebuild");

    box.write("own/methods.hql", "-- @expires\n", BY_METHOD);
    box.run("rebuild");
    assertThat(box.rows("select day from methods")).containsExactly("2025-03-20");
  }

  @Test
  void aMonthlyStatisticOfDetailIsRefused() throws IOException {
    importWith(KEEP);
    box.write("own/methods.hql", "-- @monthly\n", BY_METHOD);

    assertThat(refusal("rebuild", KEEP + "statistics: own")).contains("methods.hql", "monthly");
  }

  @Test
  void theCheckNamesAnExpiredDayWhoseVisitorsAreWrong() throws IOException {
    importWith(KEEP);
    Files.copy(visitorsOf("01"), visitorsOf("10"), StandardCopyOption.REPLACE_EXISTING);

    Sandbox.Result check = box.attempt("check");

    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out())
        .contains("stats_daily 2025-03-10: sum of hits: 2 stored, 1 in visitor_days");
  }

  @Test
  void keepsTodayAndSoManyDaysBefore() throws IOException {
    // In this zone it is about noon, so the day cannot turn during the test.
    ZoneOffset zone = ZoneOffset.ofHours(12 - OffsetTime.now(ZoneOffset.UTC).getHour());
    LocalDate today = LocalDate.now(zone);
    DateTimeFormatter format = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);
    String log =
        Stream.of(3, 2, 1, 0)
            .map(age -> today.minusDays(age).atStartOfDay(zone).format(format))
            .map(time -> Sandbox.line("192.0.2.1", time, "/a", 200, "-", Sandbox.FIREFOX))
            .collect(joining());
    String settings = "{timezone: '%s', privacy: {keep_days: 2}}".formatted(zone);

    box.run("import", box.write("a.log", log), "--config", box.write("s.yaml", settings));

    assertThat(box.rows("select min(day), count(*) from hits"))
        .containsExactly(today.minusDays(2) + ",3");
    assertThat(box.rows("select count(*) from stats_daily")).containsExactly("4");
  }

  private static String on(int day, String client, String target) {
    String time = String.format(Locale.US, "%02d/Mar/2025:10:00:00 +0000", day);
    return Sandbox.line(client, time, target, 200, "-", Sandbox.FIREFOX);
  }

  private Sandbox.Result importWith(String settings) throws IOException {
    return box.run(
        "import", box.write("access.log", LOG), "--config", box.write("settings.yaml", settings));
  }

  private String refusal(String command, String settings) throws IOException {
    Map<Path, Integer> before = box.dataFiles();
    Sandbox.Result result =
        box.attempt(
            command, "--config", box.write("settings.yaml", settings, "\ninputs: [access.log]"));
    assertThat(result.status()).as(result.err()).isEqualTo(2);
    assertThat(box.dataFiles()).isEqualTo(before);
    return result.err();
  }

  private List<String> lastingRows() {
    List<String> rows =
        box.allRows().stream()
            .filter(row -> row.matches("\"?(stats_(?!clients)|visitor_days).*"))
            .toList();
    assertThat(rows).isNotEmpty();
    return rows;
  }

  private Path visitorsOf(String day) throws IOException {
    return box.dataFiles().keySet().stream()
        .filter(file -> file.toString().matches(".*visitor_days/day=2025-03-" + day + ".*parquet"))
        .findAny()
        .orElseThrow();
  }
}
