package io.footfall.cli;

import static io.footfall.cli.Sandbox.FIREFOX;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.figures.Filter;
import io.footfall.figures.Options;
import io.footfall.figures.Panel;
import io.footfall.figures.WarehouseSource;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Five visits in three weeks, from Monday 3 March 2025.
 *
 * <pre>
 * Ann, 3 March 10:00, from Google:  /  /cart  /thanks
 * Bob, 3 March 11:00, direct:       /blog/a, then a broken link and a download
 * Ann, 11 March 10:00, direct:      /blog/a  /
 * Cy,  11 March 10:30, by campaign: /thanks  /cart    (on a phone)
 * Cy,  18 March 09:00, direct:      /
 * </pre>
 */
class PanelsTest {
  private static final String ANN = "198.51.100.1";
  private static final String BOB = "198.51.100.2";
  private static final String CY = "198.51.100.3";
  private static final String PHONE =
      "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0";
  private static final String SETTINGS =
      """
      site: example.com
      sections: {Blog: /blog/*}
      goals: {Bought: /thanks}
      funnels: {Buy: [/cart, Bought]}
      """;

  private static final Options COMPARE = Options.DEFAULT.withCompare(true);

  private static Sandbox box;
  private static WarehouseSource source;
  private static Shown all;

  @BeforeAll
  static void importLog(@TempDir Path folder) throws IOException, SQLException {
    box = new Sandbox(folder);
    String log =
        box.write(
            "access.log",
            hit(ANN, "03", "10:00:00", "/", 200, "https://www.google.com/search?q=bread", 10),
            hit(ANN, "03", "10:01:00", "/cart", 200, "https://example.com/", 20),
            hit(ANN, "03", "10:03:00", "/thanks", 200, "https://example.com/cart", 30),
            hit(BOB, "03", "11:00:00", "/blog/a", 200, "-", 40),
            hit(BOB, "03", "11:00:10", "/gone", 404, "https://example.com/blog/a?token=x", 50),
            hit(BOB, "03", "11:00:20", "/a%20b.pdf", 200, "https://example.com/blog/a", 60),
            hit(ANN, "11", "10:00:00", "/blog/a", 200, "-", 70),
            hit(ANN, "11", "10:00:30", "/", 200, "https://example.com/blog/a", 80),
            hit(CY, "11", "10:30:00", "/thanks?utm_campaign=spring&utm_medium=email", 200, "-", 90),
            hit(CY, "11", "10:30:10", "/cart", 200, "https://example.com/thanks", 900),
            hit(CY, "18", "09:00:00", "/", 200, "-", 2000),
            Sandbox.line(
                "203.0.113.1", "11/Mar/2025:12:00:00 +0000", "/gone", 404, "-", "curl/8.5.0"),
            Sandbox.line("203.0.113.1", "11/Mar/2025:12:00:01 +0000", "/", 500, "-", "curl/8.5.0"));
    box.run("import", log, "--config", box.write("footfall.yaml", SETTINGS));
    source = Shown.sourceOf(box);
    all = Shown.all(source);
  }

  @AfterAll
  static void closeSource() throws IOException, SQLException {
    source.close();
  }

  private static String hit(
      String client,
      String day,
      String clock,
      String path,
      int status,
      String referrer,
      int millis) {
    String time = day + "/Mar/2025:" + clock + " +0000";
    return Sandbox.line(client, time, path, status, referrer, client.equals(CY) ? PHONE : FIREFOX)
        .replace("\n", String.format(Locale.US, " rt=%.3f\n", millis / 1000.0));
  }

  @Test
  void theHeadlineCountsEachVisitorOnceAndComparesWithThePeriodBefore() throws Exception {
    assertThat(all.headline()).isEqualTo("3 5 9 40.0% 44s 13 6.7 kB 15.4% 3 23.1%");

    Shown second = all.during("2025-03-10", "2025-03-16");
    assertThat(second.rows("headline", COMPARE))
        .contains(
            "Visitors|2|2|no change",
            "Bounce rate|0.0%|50.0%|-50.0 points",
            "Mean visit|20s|1m 30s|-77.8%");
    assertThat(second.rows("trend", COMPARE))
        .hasSize(7)
        .startsWith("2025-03-10|0|0|0|2025-03-03|2|2|4", "2025-03-11|2|2|4|2025-03-04|0|0|0");
    assertThat(second.rows("movers"))
        .containsExactly(
            "Channel|Email|1|0|+1",
            "Channel|Search|0|1|-1",
            "Referrer|google.com|0|1|-1",
            "Campaign|spring|1|0|+1");
  }

  @Test
  void aTrendGoesByHourDayOrMonth() throws Exception {
    assertThat(all.during("2025-03-11", "2025-03-11").rows("trend"))
        .hasSize(24)
        .contains("2025-03-11 10:00|2|2|4");
    assertThat(all.rows("errors_trend")).hasSize(16).contains("2025-03-03|1|0", "2025-03-11|1|1");

    Shown year = all.during("2025-01-01", "2025-12-31");
    assertThat(year.rows("trend")).hasSize(12).contains("2025-03|3|5|9");
    assertThat(year.rows("new_returning")).contains("2025-03|3|0");
  }

  @Test
  void wholeMonthsAreComparedMonthByMonth() throws Exception {
    assertThat(all.during("2025-04-01", "2025-10-31").rows("trend", COMPARE))
        .startsWith("2025-04|0|0|0|2024-09|0|0|0")
        .endsWith("2025-10|0|0|0|2025-03|3|5|9");
  }

  @Test
  void aComparisonSaysWhenDaysHaveNoHit() throws Exception {
    for (String id : List.of("headline", "movers")) {
      assertThat(all.during("2025-03-11", "2025-03-20").panel(id, COMPARE).note())
          .contains("Hits were logged on 2 of 10 days, and before on 1 of 10.");
    }
    assertThat(all.during("2025-03-04", "2025-03-04").panel("headline", COMPARE).note())
        .isEqualTo("Changes are against 2025-03-03.");
  }

  @Test
  void withNoPeriodBeforeTheLastWholeWeekIsComparedWithTheOneBefore() throws Exception {
    assertThat(all.panel("movers").note())
        .startsWith("2025-03-11 to 2025-03-17 against 2025-03-04 to 2025-03-10");
    assertThat(all.during("2025-03-03", "2025-03-03").panel("movers").unavailable())
        .contains("no earlier days");
  }

  @Test
  void moversSayWhenOneKindHasMoreThanItsShareOfRows() throws Exception {
    Shown week = all.during("2025-03-18", "2025-03-24");
    assertThat(week.rows("movers")).hasSize(6);
    assertThat(week.rows("movers", Options.DEFAULT.withLimit(6))).hasSize(5);
    assertThat(week.panel("movers", Options.DEFAULT.withLimit(6)).more()).isTrue();
    assertThat(week.panel("movers").more()).isFalse();
  }

  @Test
  void aVisitorIsNewOnlyOnceWhateverThePeriod() throws Exception {
    assertThat(all.during("2025-03-11", "2025-03-11").rows("new_returning"))
        .containsExactly("2025-03-11|1|1");
    assertThat(all.with("device:desktop").rows("new_returning"))
        .contains("2025-03-03|2|0", "2025-03-11|0|1", "2025-03-18|0|0");
    assertThat(all.rows("visits_per_visitor")).containsExactly("1|1|33.3%", "2|2|66.7%");
    assertThat(all.rows("pages_per_visit")).containsExactly("1|2|40.0%", "2|2|40.0%", "3|1|20.0%");
    assertThat(all.panel("new_returning").note()).contains("estimates");
  }

  @Test
  void aFilterChoosesCohortsByTheirFirstDayAndAnyVisitIsAReturn() throws Exception {
    assertThat(all.rows("cohorts"))
        .containsExactly(
            "2025-03-03|2|0|2|100.0%",
            "2025-03-03|2|1|1|50.0%",
            "2025-03-03|2|2|0|0.0%",
            "2025-03-10|1|0|1|100.0%",
            "2025-03-10|1|1|1|100.0%");
    assertThat(all.with("channel:search").rows("cohorts"))
        .containsExactly(
            "2025-03-03|1|0|1|100.0%", "2025-03-03|1|1|1|100.0%", "2025-03-03|1|2|0|0.0%");
    assertThat(all.during("2025-03-12", "2025-03-13").rows("cohorts"))
        .containsExactly("2025-03-10|1|0|1|100.0%");
  }

  @Test
  void anotherSitesLongerLogAddsNoWeekToACohort(@TempDir Path folder) throws Exception {
    Sandbox two = new Sandbox(folder);
    two.take(
        "a.log",
        "a.example " + hit(ANN, "03", "10:00:00", "/", 200, "-", 1),
        "b.example " + hit(BOB, "11", "10:00:00", "/", 200, "-", 1));

    try (WarehouseSource tables = Shown.sourceOf(two)) {
      assertThat(
              Shown.all(tables)
                  .during("2025-03-03", "2025-03-16")
                  .with("site:a.example")
                  .rows("cohorts"))
          .containsExactly("2025-03-03|1|0|1|100.0%");
    }
  }

  @Test
  void aStrayLineFarAheadCostsCohortsTheirFarWeeksAndNoCohort(@TempDir Path folder)
      throws Exception {
    Sandbox stray = new Sandbox(folder);
    stray.take(
        "a.log",
        hit(ANN, "03", "10:00:00", "/", 200, "-", 1),
        hit(BOB, "11", "10:00:00", "/", 200, "-", 1),
        hit(CY, "18", "10:00:00", "/", 200, "-", 1),
        hit(ANN, "03", "10:00:00", "/", 200, "-", 1).replace("/2025:", "/2099:"));
    for (int year = 1995; year < 2025; year++) {
      stray.write(
          "old/" + year + ".log",
          hit("203.0.113." + year % 100, "03", "10:00:00", "/", 200, "-", 1)
              .replace("/2025:", "/" + year + ":"));
    }
    stray.run("import", folder.resolve("old").toString());

    try (WarehouseSource tables = Shown.sourceOf(stray)) {
      assertThat(Shown.all(tables).rows("cohorts"))
          .hasSizeLessThanOrEqualTo(Options.MOST_ROWS)
          .contains("1995-02-27|1|0|1|100.0%", "2025-03-17|1|0|1|100.0%");
      assertThat(Shown.all(tables).panel("cohorts", Options.DEFAULT).more()).isTrue();
    }
  }

  @Test
  void contentAndSourcesAreRankedWithStableTies() throws Exception {
    assertThat(all.rows("pages"))
        .containsExactly("/|3|1m 00s", "/blog/a|2|30s", "/cart|2|2m 00s", "/thanks|2|10s");
    assertThat(all.panel("pages", Options.DEFAULT.withLimit(3)).more()).isTrue();
    assertThat(all.panel("pages", Options.DEFAULT.withLimit(4)).more()).isFalse();
    assertThat(all.rows("sections")).containsExactly("None|7|4|1m 03s", "Blog|2|2|30s");
    assertThat(all.rows("entry_pages"))
        .containsExactly("/|2|50.0%", "/blog/a|2|50.0%", "/thanks|1|0.0%");
    assertThat(all.rows("downloads")).containsExactly("/a b.pdf|1|1|512 B");
    assertThat(all.rows("channels"))
        .containsExactly("Direct|3|4|66.7%", "Email|1|2|0.0%", "Search|1|3|0.0%");
    assertThat(all.rows("search_engines")).containsExactly("Google|1|3|0.0%");
    assertThat(all.rows("hourly_referrers")).containsExactly("10:00|google.com|1");
    assertThat(all.rows("weekday_hours"))
        .filteredOn(row -> !row.endsWith("|0"))
        .containsExactly("Monday|10:00|3", "Monday|11:00|1", "Tuesday|09:00|1", "Tuesday|10:00|4");
  }

  @Test
  void aFunnelCountsOnlyStepsInOrder() throws Exception {
    assertThat(all.rows("goals")).containsExactly("Bought|2|5|40.0%");
    assertThat(all.rows("funnels"))
        .containsExactly("Buy|1|/cart|2|100.0%|–", "Buy|2|Bought|1|50.0%|50.0%");
    assertThat(all.rows("conversion_by_channel"))
        .containsExactly(
            "Email|Bought|1|1|100.0%", "Search|Bought|1|1|100.0%", "Direct|Bought|0|3|0.0%");
    assertThat(all.rows("conversion_by_campaign")).containsExactly("spring|Bought|1|1|100.0%");
    assertThat(all.with("funnel_step:Buy:2").rows("clients")).containsExactly(ANN + "|3|1|0.0%");
  }

  @Test
  void pathsAndFunnelsFollowTheChosenVisitsThroughAllTheirPages() throws Exception {
    assertThat(all.rows("paths"))
        .containsExactly(
            "Before|/|(entry)|2", "Before|/|/blog/a|1", "After|/|(exit)|2", "After|/|/cart|1");
    Shown home = all.with("page:/");
    assertThat(home.rows("paths", new Options(false, 10, "/cart", null, null)))
        .containsExactly("Before|/cart|/|1", "After|/cart|/thanks|1");
    assertThat(home.rows("goals")).containsExactly("Bought|1|3|33.3%");
  }

  @Test
  void operationsCountHitsBotsIncluded() throws Exception {
    assertThat(all.rows("broken_links")).containsExactly("/gone|example.com/blog/a|1");
    assertThat(all.rows("failures"))
        .containsExactly("/gone|404 Not found|2|50.0%", "/|500 Internal server error|1|100.0%");
    assertThat(all.rows("response_times"))
        .containsExactly("50%|60 ms", "90%|900 ms", "95%|2,000 ms", "99%|2,000 ms");
    assertThat(all.rows("bots")).containsExactly("curl|Library|2|1.0 kB");
    assertThat(all.with("bot:curl").panel("response_times").unavailable())
        .contains("$request_time");
  }

  @Test
  void aVisitShowsAllItsPagesInOrder() throws Exception {
    Panel visits = all.with("channel:search").panel("visits");
    String id = (String) visits.rows().get(0).values().get(visits.indexOf("visit_id"));

    assertThat(all.with("page:/cart").rows("clickstream", new Options(false, 1, null, null, id)))
        .containsExactly(
            "2025-03-03 10:00:00|1|/|1m 00s",
            "2025-03-03 10:01:00|2|/cart|2m 00s",
            "2025-03-03 10:03:00|3|/thanks|–");
    assertThat(all.rows("clickstream")).containsExactly("2025-03-18 09:00:00|1|/|–");
    assertThat(all.panel("clickstream", new Options(false, 1, null, null, "1")).unavailable())
        .contains("not among");
  }

  @Test
  void eachKindOfFilterMeansWhatTheManualSays() throws Exception {
    assertThat(all.with("weekday:1").headline()).startsWith("2 2 4 50.0% 1m 30s 6 ");
    assertThat(all.with("device:phone").headline()).isEqualTo("1 2 3 50.0% 5s");
    assertThat(all.with("device:phone", "channel:direct").headline()).isEqualTo("1 1 1 100.0% 0s");
    assertThat(all.with("campaign").headline()).startsWith("3 4 7 ");
    assertThat(all.with("entry_page:/blog/a").rows("statuses"))
        .containsExactly("200 OK|4|2.0 kB", "404 Not found|1|512 B");

    assertThat(all.with("section:Blog").headline()).isEqualTo("2 2 2 50.0% 15s");
    assertThat(all.with("page:/").rows("statuses"))
        .containsExactly("200 OK|3|1.5 kB", "500 Internal server error|1|512 B");
    assertThat(all.with("page:/", "hour:9").rows("devices")).containsExactly("Phone|1");
    assertThat(all.with("page:/", "page:/cart").rows("pages"))
        .containsExactly("/|1|1m 00s", "/cart|1|2m 00s");

    assertThat(all.with("status:404").headline()).isEqualTo("2 1.0 kB 50.0% 2 100.0%");
    assertThat(all.with("status:404").rows("pages")).containsExactly("/blog/a|1|–");
  }

  @Test
  void hostsAndCodesMayBeTypedInEitherCase() throws Exception {
    assertThat(all.with("site:Example.com", "channel:Search", "device:Desktop").headline())
        .startsWith("1 1 3 ");
    assertThat(all.with("referrer:Google.com").headline()).startsWith("1 1 3 ");
  }

  @ParameterizedTest
  @CsvSource({
    "country:de, DE",
    "country:uk, GB",
    "referrer:www.google.com, google.com",
    "referrer:https://www.Google.com/, google.com",
    "client:2001:0DB8:0::A, 2001:db8::a",
    "client:*.example.net, *.example.net"
  })
  void aValueMayBeTypedAsTheLogOrABrowserSpellsIt(String typed, String stored) {
    assertThat(Filter.parse(typed).value()).isEqualTo(stored);
  }

  @Test
  void aFiltersValueIsNeverSql() throws Exception {
    for (String value :
        List.of("' OR 1=1 --", "?", "\\", "\0" + "0\0", "%s FROM hits", "${days}")) {
      assertThat(all.with("keyword:" + value, "page:" + value, "bot:" + value).rows("pages"))
          .isEmpty();
    }
  }

  @Test
  void theCommandFiltersItsReportAndRefusesWhatItCannotMean() {
    assertThat(
            box.run("report", "--section", "Blog", "--filter", "weekday:2")
                .out()
                .replaceAll(" +", " "))
        .contains("; Section: Blog; Weekday: Tuesday", "Visits 1", "Page views 1");

    Map.of(
            "colour:red", "one of bot, bot_purpose,",
            "country:Germany", "two letters",
            "channel:serach", "one of direct, search,",
            "device:mobile", "one of desktop, phone,",
            "hour:24", "a number from 0 to 23",
            "section:Shop", "name one of Blog",
            "goal", "name one of Bought",
            "funnel_step:Buy:3", "a step from 1 to 2",
            "cohort:2025-02-30", "such as 2025-03-10")
        .forEach(
            (filter, cure) -> {
              Sandbox.Result result = box.attempt("report", "--filter", filter);
              assertThat(result.status()).isEqualTo(2);
              assertThat(result.err()).contains(cure);
            });
  }
}
