package io.footfall.clickstream;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.Logs;
import io.footfall.table.Visits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnHostInferenceTest {
  private final List<String> lines = new ArrayList<>();

  @Test
  void aHostWhosePagesWereServedIsOwn() throws IOException {
    add(1, "/a", "https://example.org/links");
    add(1, "/b", "https://www.example.com/a");
    add(2, "/site.css", "https://example.com/a");
    assertThat(referrers("")).containsExactly("example.org");
  }

  @Test
  void aBusyLinkFromAnotherHomePageIsNoEvidence() throws IOException {
    add(50, "/", "https://example.org/");
    assertThat(referrers("")).containsExactly("example.org");
  }

  @Test
  void aOnePageSiteIsKnownByItsAssetsEvenOnADayOfManyLinks() throws IOException {
    add(50, "/", "https://example.org/");
    add(9, "/site.css", "https://example.com/");
    add(1, "/", "https://example.com/");
    assertThat(referrers("")).containsExactly("example.org");
  }

  @Test
  void aSiteThatBorrowsAnImageOrHasAPageOfTheSameNameIsNotOwn() throws IOException {
    add(1, "/about", "https://example.net/about");
    add(1, "/", "https://example.org/");
    add(3, "/logo.png", "https://example.org/");
    add(9, "/site.css", "https://example.com/about");
    assertThat(referrers("")).containsExactly("example.net", "example.org");
  }

  @Test
  void aBorrowerIsNotOwnThoughTheSitesAssetsAreServedElsewhere() throws IOException {
    add(1, "/", "https://example.org/");
    add(3, "/logo.png", "https://example.org/");
    add(9, "/a", "https://example.com/a");
    assertThat(referrers("")).containsExactly("example.org");
  }

  @Test
  void aBorrowerIsNotOwnThoughItIsTheBusiest() throws IOException {
    add(3, "/", "https://example.org/");
    add(30, "/logo.png", "https://example.org/");
    add(3, "/site.css", "https://example.com/");
    add(3, "/about", "https://example.com/");
    add(1, "/", "https://example.com/about");
    assertThat(referrers("")).containsExactly("example.org");
  }

  @Test
  void aPageIsKnownAgainBehindItsSessionId() throws IOException {
    add(1, "/a;jsessionid=1", "https://example.org/links");
    add(2, "/b;jsessionid=1", "https://example.com/a;jsessionid=1");
    assertThat(referrers("")).containsExactly("example.org");
  }

  @ParameterizedTest
  @ValueSource(strings = {"404", "000"})
  void pagesThatFailedAreNoEvidence(String status) throws IOException {
    String served = Logs.line("192.0.2.1", 0, "GET /links", 200, "-", Logs.FIREFOX);
    lines.add(served.replace(" 200 ", " " + status + " "));
    add(5, "/a", "https://example.org/links");
    assertThat(referrers("")).containsExactly("example.org");
  }

  @Test
  void aSecondNameOfTheSiteIsOwnToo() throws IOException {
    for (String page : List.of("/a", "/b", "/c")) {
      add(5, page, "https://example.com" + page);
      add(1, page, "https://old.example.net" + page);
    }
    add(1, "/a", "https://example.org/a");
    assertThat(referrers("")).containsExactly("example.org");
  }

  @Test
  void aSearchEngineIsNeverOwn() throws IOException {
    add(9, "/search", "https://www.bing.com/search");
    assertThat(referrers("")).containsExactly("bing.com");
  }

  @Test
  void eachSiteOfALogHasItsOwnHosts() throws IOException {
    String line = Logs.view(0, "/a", "https://alias.example/a");
    lines.addAll(List.of("one.example " + line, "two.example " + line.replace("GET /a", "GET /b")));
    assertThat(Clickstream.of("", List.of(lines)).show(Visits.TABLE, "site", "channel"))
        .containsExactlyInAnyOrder("one.example internal", "two.example referral");
  }

  @Test
  void theSettingReplacesInference() throws IOException {
    add(9, "/a", "https://example.org/a");
    add(1, "/a", "https://shop.example.com/");
    assertThat(referrers("hosts: ['*.example.com']")).containsExactly("example.org");
  }

  /** Each hit is by a visitor of its own, so that every page view starts a visit. */
  private void add(int count, String path, String referrer) {
    for (int i = 0; i < count; i++) {
      lines.add(
          Logs.line("192.0.2." + lines.size(), 0, "GET " + path, 200, referrer, Logs.FIREFOX));
    }
  }

  private List<String> referrers(String yaml) throws IOException {
    return Clickstream.of(yaml, List.of(lines)).show(Visits.TABLE, "referrer_host").stream()
        .filter(host -> !host.equals("null"))
        .distinct()
        .sorted()
        .toList();
  }
}
