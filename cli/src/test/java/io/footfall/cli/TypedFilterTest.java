package io.footfall.cli;

import static io.footfall.cli.Sandbox.FIREFOX;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.figures.Figures;
import io.footfall.figures.WarehouseSource;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A filter's value as people type it gives the right figures, or says why not. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TypedFilterTest {
  private Sandbox box;
  private WarehouseSource source;

  @BeforeAll
  void importLog(@TempDir Path folder) throws IOException, SQLException {
    box = new Sandbox(folder);
    box.take(
        "a.log",
        hit(1, "/caf%C3%A9", 200, "https://www.google.com/search?q=tea", FIREFOX),
        hit(2, "/caf%C3%A9?utm_campaign=May", 200, "-", FIREFOX),
        hit(3, "/th%C3%A9?utm_campaign=may", 200, "-", FIREFOX),
        hit(4, "/th%c3%a9?utm_campaign=may", 200, "-", FIREFOX),
        hit(5, "/my%20a+b.pdf", 200, "-", FIREFOX),
        hit(6, "/%FF", 404, "https://example.org/%C3%A9", FIREFOX),
        hit(7, "/%C3%BC", 301, "-", "curl/8.5.0"));
    source = Shown.sourceOf(box);
  }

  @AfterAll
  void close() throws IOException, SQLException {
    source.close();
  }

  /** The first key figure counts visitors, or hits under a filter on hits. */
  @ParameterizedTest
  @CsvSource({
    "page:/café, 2",
    "page:/caf%c3%a9, 2",
    "entry_page:/café, 2",
    "page:/th%c3%a9, 1",
    "download:/my a+b.pdf, 1",
    "url:/ü, 1",
    "file:/ü, 1",
    "url:/%FF, 1",
    "linked_from:example.org/é, 1",
    "browser:firefox, 4",
    "system:LINUX, 4",
    "search_engine:google, 1",
    "search_engine:Unknown, 3",
    "keyword:Tea, 1",
    "campaign:May, 1",
    "campaign:may, 2",
    "bot:CURL, 1",
    "bot_purpose:Library, 1"
  })
  void findsTheStoredValue(String filter, String count) throws IOException, SQLException {
    Shown shown = Shown.all(source).with(filter);

    assertThat(shown.headline()).startsWith(count + " ");
    try (Figures figures = source.open(shown.selection())) {
      assertThat(figures.notes()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "bot_purpose:foo, 0, Nothing on these days has the bot_purpose \"foo\"",
    "page:/Café, 0, Nothing on these days has the page \"/Café\"",
    "referrer:google, 0, Nothing on these days has the referrer \"google\"",
    "page:/thé, 2, 'give one of /th%C3%A9, /th%c3%a9'",
    "campaign:MAY, 2, give one of May",
    "site:example.org, 1, no line of it was imported"
  })
  void namesTheCause(String filter, int status, String words) {
    Sandbox.Result result = box.attempt("report", "--filter", filter);

    assertThat(result.out() + result.err()).contains(words);
    assertThat(result.status()).isEqualTo(status);
  }

  @Test
  void takesASiteAsTheOptionDoes() {
    assertThat(box.run("report", "--filter", "site:https://www.Default/").out())
        .containsPattern("Visitors +4");
  }

  private static String hit(int client, String target, int status, String referrer, String agent) {
    return Sandbox.line(
        "192.0.2." + client, "10/Mar/2025:10:00:00 +0000", target, status, referrer, agent);
  }
}
