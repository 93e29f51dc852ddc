package io.footfall.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import io.footfall.duckdb.DuckDb;
import io.footfall.net.PagePattern;
import io.footfall.settings.AnalysisSettings.Target;
import io.footfall.statistics.PortableSql;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConversionsTest extends SandboxTestBase {
  private static final String STEPS =
      "select name, step_name, sum(reached), sum(dropped) from stats_conversions"
          + " group by name, step, step_name order by name, step";

  private int visitors;

  @Test
  void countsStepsInOrderAndGoalsBySourceOnPastDaysToo() throws IOException {
    box.take(
        "access.log",
        visit(10, "/cart?utm_campaign=spring&utm_medium=email", "/help", "/pay", "/thanks?id=1"),
        visit(10, "/pay?utm_campaign=spring&utm_medium=email", "/cart"),
        visit(10, "/thanks", "/cart", "/pay", "/cart", "/thanks", "/thanks"),
        visit(10, "/cart", "/thanks", "/pay"),
        visit(10, "/help"),
        // The same visitor, but another visit.
        Sandbox.line("192.0.2.2", "10/Mar/2025:15:00:00 +0000", "/pay", 200, "-", Sandbox.FIREFOX));
    assertThat(box.rows(STEPS)).isEmpty();

    importWith(
        """
        goals:
          Order: /thanks
        funnels:
          Checkout: [/cart, Payment: [/pay, /paypal], Order]
          Hesitation: [/cart, /cart]
        """);

    assertThat(box.rows(STEPS))
        .containsExactly(
            "Checkout,/cart,4,1",
            "Checkout,Payment,3,1",
            "Checkout,Order,2,0",
            "Hesitation,/cart,4,3",
            "Hesitation,/cart,1,0",
            "Order,Order,3,0");
    assertThat(
            box.rows(
                "select channel, campaign, reached, visits from stats_conversions"
                    + " where kind = 'goal' order by all"))
        .containsExactly("direct,,2,4", "email,spring,1,2");
    assertThat(box.rows("select table_name, count(*) from runs where row_count > 0 group by all"))
        .contains("stats_conversions,1", "stats_pages,1", "visits,1", "hits,1");
    box.run("check");
  }

  @Test
  void expiredDaysKeepTheirOwnDefinitionAndTheirVisitors() throws IOException {
    String keep = Sandbox.keepSinceMidMarch();
    String goals = "select day, name, pages, reached from stats_conversions order by all";
    box.write("access.log", visit(10, "/a"), visit(20, "/b").replace("192.0.2.2", "192.0.2.1"));
    importWith(keep + "goals: {Read: /a}");

    importWith(keep + "goals: {Read: /b, Added: /a}");

    assertThat(box.rows(goals))
        .containsExactly("2025-03-10,Read,/a,1", "2025-03-20,Added,/a,0", "2025-03-20,Read,/b,1");
    assertThat(
            box.rows(
                "select count(distinct definition) from stats_conversions where name = 'Read'"))
        .containsExactly("2");
    assertThat(box.rows("select day, week, visitors from stats_cohorts order by all"))
        .containsExactly("2025-03-10,0,1", "2025-03-10,1,1");

    importWith(keep);

    assertThat(box.rows(goals)).containsExactly("2025-03-10,Read,/a,1");
    box.run("check");
  }

  @Test
  void theLongestFunnelEqualsAWalkThroughEachVisit() throws IOException {
    Random random = new Random(6);
    List<String> pages = List.of("/a", "/b", "/c");
    List<String> steps = pick(random, pages, 10).toList();
    int[] reached = new int[steps.size()];
    StringBuilder log = new StringBuilder();
    for (int i = 0; i < 200; i++) {
      String[] path = pick(random, pages, 1 + random.nextInt(30)).toArray(String[]::new);
      log.append(visit(10, path));
      int next = 0;
      for (String page : path) {
        if (next < steps.size() && page.equals(steps.get(next))) {
          reached[next++]++;
        }
      }
    }
    box.write("access.log", log.toString());

    importWith("pageviews: {count_bots: true}\nfunnels: {Long: " + steps + "}");

    assertThat(reached[steps.size() - 1]).isPositive();
    assertThat(box.rows("select reached from stats_conversions order by step"))
        .map(Integer::valueOf)
        .containsExactlyElementsOf(Ints.asList(reached));
  }

  @Test
  void sqlMatchesThePagesThatJavaDoes() throws IOException, SQLException {
    Random random = new Random(6);
    List<String> plain =
        List.of("a", "/", ".", "é", "😀", "'", "\\", "$", "#", "[", "\n", "?", " ");
    List<String> encoded = List.of("%C3%A9", "%c3%a9", "%61", "%2F", "%3F", "%20", "%27");
    List<String> inPages = Stream.concat(plain.stream(), encoded.stream()).toList();
    List<String> pages =
        Stream.generate(() -> "/" + pick(random, inPages, random.nextInt(4)).collect(joining()))
            .limit(1500)
            .distinct()
            .toList();
    int matches = 0;
    try (DuckDb database = DuckDb.bounded(box.folder);
        Statement statement = database.connection().createStatement()) {
      statement.execute(
          pages.stream()
              .map(PortableSql::text)
              .collect(joining("), (", "CREATE TABLE pages AS FROM (VALUES (", ")) t(path)")));
      for (int i = 0; i < 150; i++) {
        List<String> parts = new ArrayList<>(i % 4 == 0 ? inPages : plain);
        parts.addAll(List.of("*", "*", "*", "*", "*"));
        PagePattern pattern =
            new PagePattern("/" + pick(random, parts, random.nextInt(4)).collect(joining()));
        List<String> found = new ArrayList<>();
        String condition = PortableSql.matches(new Target("", List.of(pattern), List.of()), "path");
        try (ResultSet rows = statement.executeQuery("FROM pages WHERE " + condition)) {
          while (rows.next()) {
            found.add(rows.getString(1));
          }
        }
        assertThat(found)
            .as(pattern.toString())
            .isEqualTo(pages.stream().filter(pattern::matches).toList());
        matches += found.size();
      }
    }
    assertThat(matches).isGreaterThan(1000);
  }

  @Test
  void aNameStaysTextAndAnOwnStatisticCannotReadAView() throws IOException {
    box.write("access.log", visit(10, "/caf%C3%A9"));
    importWith("goals:\n  x'); -- \\ ${days} from stats_cohorts 中: /café");
    assertThat(box.rows("select name, reached from stats_conversions"))
        .containsExactly("x'); -- \\ ${days} from stats_cohorts 中,1");

    box.write("own/mine.hql", "-- @column week INT\nSELECT day, week FROM stats_cohorts");
    Sandbox.Result refused =
        box.attempt("rebuild", "--config", box.write("footfall.yaml", "statistics: own"));
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("mine.hql: it reads the view stats_cohorts");
  }

  private static Stream<String> pick(Random random, List<String> choices, int count) {
    return random.ints(count, 0, choices.size()).mapToObj(choices::get);
  }

  private void importWith(String settings) throws IOException {
    String log = box.folder.resolve("access.log").toString();
    box.run("import", log, "--config", box.write("footfall.yaml", settings));
  }

  /** A new visitor's page views on a day of March 2025, a minute apart. */
  private String visit(int day, String... pages) {
    String client = "192.0.2." + ++visitors;
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < pages.length; i++) {
      String time = day + "/Mar/2025:10:" + (10 + i) + ":00 +0000";
      lines.append(Sandbox.line(client, time, pages[i], 200, "-", Sandbox.FIREFOX));
    }
    return lines.toString();
  }
}
