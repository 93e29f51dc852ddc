package io.footfall.clickstream;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.Logs;
import io.footfall.settings.Settings;
import io.footfall.table.Pageviews;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageViewRuleTest {
  private static final String[] LINES = {
    hit(0, "GET /a", 200),
    hit(1, "GET /site.CSS?v=7", 200),
    hit(2, "GET /guide.pdf", 206),
    hit(3, "GET /guide.pdf", 206),
    hit(4, "HEAD /head", 200),
    hit(5, "GET /moved", 301),
    hit(6, "GET /cached", 304),
    hit(7, "POST /form", 200),
    hit(8, "GET /missing", 404),
    hit(9, "GET /a?draft=1", 200),
    hit(10, "GET /%C3%A9t%C3%A9%20b%3F", 200),
    Logs.line("192.0.2.1", 11, "GET /crawled", 200, "-", "curl/8.5.0"),
    Logs.line("192.0.2.1", 12, "\\x16\\x03", 200, "-", Logs.FIREFOX)
  };

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                           | /a /cached /a /%C3%A9t%C3%A9%20b%3F
          {methods: [head, POST]}                      | /head /form
          {statuses: [301, 404]}                       | /moved /missing
          {exclude: ['*?*', /cached]}                  | /a /%C3%A9t%C3%A9%20b%3F
          {exclude: [/a, '/été *']}                    | /cached /a
          {include: ['/été b*', /cache]}               | /%C3%A9t%C3%A9%20b%3F
          {include: ['/%C3%A9*', /a]}                  | /a /a /%C3%A9t%C3%A9%20b%3F
          {include: ['*.CSS', '/c*']}                  | /site.CSS /cached
          {include: '/c*', count_bots: true}           | /cached /crawled
          {include: '*', exclude: ['/%*', '/a*', '/s*']} | /cached
          """)
  void countsWhatTheSettingsSay(String rule, String pages) throws IOException {
    String yaml = "pageviews: " + rule;
    assertThat(Clickstream.of(yaml, LINES).show(Pageviews.TABLE, "path"))
        .containsExactlyInAnyOrder(pages.split(" "));
    assertThat(
            VisitCutter.recipe(Logs.settings(yaml)).equals(VisitCutter.recipe(Settings.defaults())))
        .isEqualTo(rule.equals("{}"));
  }

  @Test
  void aPageKeepsOnlyTheParametersThatChooseContent() throws IOException {
    List<String> targets =
        List.of(
            "/?p=12", "/?p=13", "/?feed=rss2", "/reset?token=abc", "/a?id=1&sid=x&p=2", "/a?p=");
    String[] lines =
        targets.stream()
            .map(target -> Logs.view(targets.indexOf(target), target, "-"))
            .toArray(String[]::new);
    assertThat(Clickstream.of("", lines).show(Pageviews.TABLE, "path"))
        .containsExactly("/?p=12", "/?p=13", "/reset", "/a?p=2&id=1", "/a");
  }

  private static String hit(int second, String request, int status) {
    return Logs.line("192.0.2.1", second, request, status, "-", Logs.FIREFOX);
  }
}
