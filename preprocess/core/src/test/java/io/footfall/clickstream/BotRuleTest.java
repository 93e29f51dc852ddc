package io.footfall.clickstream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.footfall.Logs;
import io.footfall.Tables;
import io.footfall.UsageException;
import io.footfall.table.Pageviews;
import io.footfall.table.VisitorDays;
import io.footfall.table.Visits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BotRuleTest {
  private static final String SITE = "site: example.com";
  private static final String CLIENT = "192.0.2.1";
  private static final String OWN = "https://example.com/";
  private static final String OUTSIDE = "https://shop.example.org/";
  private static final String PERSON = "person";
  private static final int MIDNIGHT = -36_000;

  /** Another visitor, of two hits, which show where the site's assets are. */
  private static List<String> reader(String asset) {
    return List.of(
        Logs.line("192.0.2.2", 0, "GET /", 200, "-", Logs.FIREFOX),
        Logs.line("192.0.2.2", 1, "GET " + asset, 200, OWN, Logs.FIREFOX));
  }

  private static List<String> hit(String path, int status, String referrer) {
    return hits(1, 0, path, status, referrer);
  }

  /** Hits from midnight on. A # in the path stands for the hit's number. */
  private static List<String> hits(int count, int gap, String path, int status, String referrer) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                Logs.line(
                    CLIENT,
                    MIDNIGHT + i * gap,
                    "GET " + path.replace("#", "" + i),
                    status,
                    referrer,
                    Logs.FIREFOX))
        .toList();
  }

  /** A visitor's day, and the verdict where the site serves its assets and where it does not. */
  private record Day(String name, String withAssets, String without, List<String> lines) {
    Day and(List<String> more) {
      return new Day(name, withAssets, without, join(lines, more));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static Day person(String name, List<String> lines) {
    return new Day(name, PERSON, PERSON, lines);
  }

  static Stream<Day> days() {
    List<String> home = hit("/", 200, "-");
    List<String> style = hit("/a.css", 200, OWN);
    List<String> robots = hit("/robots.txt", 200, "-");
    return Stream.of(
        new Day("900 pages, one a second", "pace", "pace", hits(900, 1, "/p#", 200, "-")),
        new Day("900 pages by links", "pace", "pace", hits(900, 1, "/p#", 200, OWN)),
        new Day("200 pages in 400 s", "pace", "pace", hits(200, 2, "/", 200, "-")),
        new Day("30 pages in a minute", "pace", PERSON, hits(30, 2, "/", 200, "-")),
        person("29 pages in a minute", hits(29, 2, "/", 200, "-")),
        person("30 pages in 90 s", hits(30, 3, "/", 200, "-")),
        person("a class that follows links", hits(599, 1, "/p#", 200, OWN)),
        person("a fast reader with assets", hits(900, 1, "/p#", 200, OWN))
            .and(hits(90, 1, "/#.png", 200, OWN)),
        new Day("the home page and /.env", "probe", PERSON, home).and(hit("/.env", 404, "-")),
        new Day("a site that answers all with 200", "probe", PERSON, hit("/.git/config", 200, "-")),
        new Day("three probes", "probe", "probe", hits(3, 1, "/#/wp-login.php", 404, "-"))
            .and(home),
        person("a curious reader", home).and(style).and(hit("/.env", 404, "-")),
        person("a curious reader with a cache", hits(2, 60, "/p#", 200, OWN))
            .and(hit("/.env", 404, "-")),
        person("an author who logs in", home)
            .and(hit("/wp-admin/", 302, "-"))
            .and(hit("/wp-login.php", 200, "-")),
        person("a reader of a repository", home).and(hit("/code/.env", 200, "-")),
        new Day("20 guesses", "not_found", "not_found", hits(20, 9, "/p#", 404, OWN)).and(home),
        person("19 guesses", hits(19, 9, "/p#", 404, OWN)).and(home),
        person("a page that polls a missing one", hits(50, 9, "/gone", 404, OWN)).and(home),
        new Day("robots.txt and three pages", "robots_txt", PERSON, robots)
            .and(hits(3, 9, "/p#", 200, "-")),
        person("robots.txt and two pages", robots).and(hits(2, 9, "/p#", 200, "-")),
        person("robots.txt and links", robots).and(hits(3, 9, "/p#", 200, OWN)),
        new Day("60 pages, slowly", "no_assets", PERSON, hits(60, 60, "/p#", 200, "-")),
        new Day("1,000 pages, slowly", "no_assets", "no_assets", hits(1000, 30, "/p#", 200, "-")),
        person("a warm cache and links", hits(300, 60, "/p#", 200, OWN)),
        person("a warm cache and bookmarks", hits(29, 60, "/p#", 200, "-")),
        person("a cache that shows", hits(60, 60, "/p#", 200, "-")).and(hit("/", 304, "-")),
        person("one page, reloaded", hits(100, 60, "/", 200, "-")),
        new Day("22 hours", "sleepless", PERSON, hits(22, 3600, "/", 200, "-")),
        person("21 hours", hits(21, 3600, "/", 200, "-")),
        new Day("a listed host", "semalt.com", "semalt.com", hit("/", 200, "http://semalt.com/"))
            .and(style),
        new Day(
                "the first of two",
                "a.semalt.com",
                "a.semalt.com",
                hit("/", 200, "http://darodar.com/"))
            .and(hit("/", 200, "http://a.semalt.com/")),
        new Day(
            "a sales pitch",
            "cheap-seo.example",
            PERSON,
            hit("/", 200, "http://cheap-seo.example/")),
        person("a browser from there", hit("/", 200, "http://cheap-seo.example/")).and(style),
        person("a specialist", hit("/", 200, "http://specialist.example/")),
        new Day("one link thrice", "shop.example.org", PERSON, hits(3, 20, "/", 200, OUTSIDE)),
        person("one link twice", hits(2, 20, "/", 200, OUTSIDE)),
        person("one link thrice in a day", hits(3, 600, "/", 200, OUTSIDE)),
        person("three links", hits(3, 1, "/p#", 200, OUTSIDE)),
        person("one link thrice, then on", hits(3, 1, "/", 200, OUTSIDE)).and(hit("/b", 200, OWN)),
        person("one result thrice", hits(3, 1, "/", 200, "https://www.google.com/")));
  }

  /** Enough assets that they are usual, whatever the visitor's own pages add. */
  private static List<String> withAssets(List<String> lines) {
    List<String> log = new ArrayList<>(lines);
    log.addAll(reader("/a.css"));
    log.addAll(Collections.nCopies(lines.size(), Iterables.getLast(log)));
    return log;
  }

  @ParameterizedTest
  @MethodSource("days")
  void judgesADay(Day day) throws IOException {
    int hits = day.lines().size();
    List<String> elsewhere = join(day.lines(), reader("/favicon.ico"));

    assertThat(verdict(Clickstream.of(SITE, List.of(withAssets(day.lines()))), hits))
        .isEqualTo(day.withAssets());
    assertThat(verdict(Clickstream.of(SITE, List.of(elsewhere)), hits)).isEqualTo(day.without());
  }

  @ParameterizedTest
  @MethodSource("days")
  void orderAndCuttingChangeNothing(Day day) throws IOException {
    List<String> log = withAssets(day.lines());
    Tables whole = Clickstream.of(SITE, List.of(log));
    Collections.shuffle(log, new Random(1));
    Tables cut = Clickstream.of(SITE, Lists.partition(log, 1 + log.size() / 8));

    VisitCutter.OUTPUT.forEach(table -> assertThat(cut.rows(table)).isEqualTo(whole.rows(table)));
  }

  @Test
  void aBotHasNoViewsUnlessBotsAreCounted() throws IOException {
    List<List<String>> log = List.of(hits(900, 1, "/p#", 200, "-"));
    Tables usual = Clickstream.of(SITE, log);
    Tables counted = Clickstream.of("pageviews: {count_bots: true}", log);

    assertThat(totals(usual)).containsExactly("900 0 0 1 pace");
    assertThat(usual.rows(Pageviews.TABLE)).isEmpty();
    assertThat(usual.rows(Visits.TABLE)).isEmpty();
    assertThat(totals(counted)).containsExactly("900 900 1 1 pace");
    assertThat(counted.rows(Pageviews.TABLE)).hasSize(900);
  }

  @Test
  void aProxyAndADeclaredBotAreNotJudged() throws IOException {
    List<String> log = hits(900, 1, "/p#", 200, "http://semalt.com/");
    List<String> proxy = Lists.transform(log, line -> line.replace(CLIENT, "10.0.0.1"));
    List<String> curl = Lists.transform(log, line -> line.replace(Logs.FIREFOX, "curl/8.5.0"));

    assertThat(totals(Clickstream.of(SITE, List.of(proxy)))).containsExactly("900 900 1 0 null");
    assertThat(totals(Clickstream.of(SITE, List.of(curl)))).containsExactly("900 0 0 1 null");
  }

  @Test
  void anotherSitesAssetsAndABotsAreNoEvidence() throws IOException {
    List<String> prober = join(hit("/", 200, "-"), hit("/.env", 404, "-"));
    List<String> otherSite = Lists.transform(reader("/a.css"), line -> "example.org:443 " + line);
    List<String> bot =
        Lists.transform(reader("/a.css"), line -> line.replace(Logs.FIREFOX, "Googlebot/2.1"));

    assertThat(
            Clickstream.of(SITE, List.of(prober, otherSite, bot))
                .show(VisitorDays.TABLE, "bot_rule"))
        .containsExactly("null", "null", "null");
  }

  @Test
  void aRequestThatGotNoAnswerWasNotServed() throws IOException {
    List<String> probe = List.of(hit("/code/.env", 200, "-").get(0).replace(" 200 ", " 000 "));
    assertThat(verdict(Clickstream.of(SITE, List.of(withAssets(probe))), 1)).isEqualTo("probe");
  }

  @Test
  void setHostsLeaveTheRulesOn() throws IOException {
    List<String> log = withAssets(hit("/.env", 404, "-"));
    assertThat(verdict(Clickstream.of("hosts: [example.com]", List.of(log)), 1)).isEqualTo("probe");
  }

  @Test
  void settingsAddAndClearSpamAndTurnBehaviourOff() throws IOException {
    String yaml = "bots: {by_behaviour: false, spam: [example.org], not_spam: [semalt.com]}";
    List<String> spam = hit("/", 200, OUTSIDE);
    List<String> cleared = hits(900, 1, "/p#", 200, "http://www.semalt.com/");

    assertThat(verdict(Clickstream.of(yaml, List.of(spam)), 1)).isEqualTo("shop.example.org");
    assertThat(verdict(Clickstream.of(yaml, List.of(cleared)), 900)).isEqualTo(PERSON);
    assertThat(VisitCutter.recipe(Logs.settings(yaml)))
        .isEqualTo(VisitCutter.recipe(Logs.settings(yaml)))
        .isNotEqualTo(VisitCutter.recipe(Logs.settings(yaml.replace(".org", ".net"))));
    assertThatThrownBy(() -> Logs.settings("bots: {spam: [a.example/b]}"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("bots.spam must be a list of domains such as example.com");
  }

  private static List<String> totals(Tables tables) {
    return tables.show(VisitorDays.TABLE, "hits", "pageviews", "visits", "bot", "bot_rule");
  }

  /** The advertised host, else the rule, of the only bot, which must have made so many hits. */
  private static String verdict(Tables tables, long hits) {
    List<String> verdicts = new ArrayList<>();
    for (var day : tables.rows(VisitorDays.TABLE)) {
      if (day.get("bot").equals(1L)) {
        assertThat(day).containsEntry("hits", hits).containsEntry("pageviews", 0L);
        verdicts.add(Tables.show(day, day.get("spam_host") == null ? "bot_rule" : "spam_host"));
      }
    }
    return Iterables.getOnlyElement(verdicts, PERSON);
  }
}
