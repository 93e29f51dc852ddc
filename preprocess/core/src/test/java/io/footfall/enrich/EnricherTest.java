package io.footfall.enrich;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.Logs;
import io.footfall.Tables;
import io.footfall.clean.Cleaner;
import io.footfall.table.Hits;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnricherTest {
  private static final String PROXIED =
      Logs.line("10.0.0.1", 0, "GET /a?p=1&tab=2", 200, "-", Logs.FIREFOX)
          + " \"192.0.2.99, 203.0.113.6\"";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                             | 203.0.113.6 10.0.0.1 0
          trusted_proxies: []                            | 10.0.0.1 null 0
          trusted_proxies: 10.0.0.2                      | 10.0.0.1 null 0
          trusted_proxies: [10.0.0.1, 203.0.113.0/29]    | 192.0.2.99 10.0.0.1 0
          trusted_proxies: [10.0.0.1, 203.0.113.0/30]    | 203.0.113.6 10.0.0.1 0
          trusted_proxies: 0.0.0.0/0                     | 10.0.0.1 null 1
          """)
  void trustsOnlyTheProxiesOfTheSettings(String yaml, String expected) throws IOException {
    assertThat(Tables.show(Logs.hits(yaml, PROXIED).get(0), "ip", "peer", "client_is_proxy"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "UTC, 2025-03-10T22:15:00Z, 2025-03-10, 22",
    "Asia/Shanghai, 2025-03-10T22:15:00Z, 2025-03-11, 6",
    "Asia/Kathmandu, 2025-03-10T18:14:59Z, 2025-03-10, 23",
    "Asia/Kathmandu, 2025-03-10T18:15:00Z, 2025-03-11, 0",
    "America/New_York, 2025-03-09T06:59:59Z, 2025-03-09, 1",
    "America/New_York, 2025-03-09T07:00:00Z, 2025-03-09, 3",
    "America/New_York, 2025-11-02T06:00:00Z, 2025-11-02, 1"
  })
  void placesATimeInTheZone(ZoneId zone, Instant time, LocalDate day, int hour) {
    LocalClock clock = new LocalClock(zone);
    assertThat(clock.epochDay(time.getEpochSecond() - 1)).isLessThanOrEqualTo(day.toEpochDay());
    assertThat(clock.epochDay(time.getEpochSecond())).isEqualTo(day.toEpochDay());
    assertThat(clock.hour(time.getEpochSecond())).isEqualTo(hour);
  }

  /** Lines of one letter are one visitor. */
  @ParameterizedTest
  @CsvSource({"ip+agent, aabcdca", "ip, aaabcba", "user, abcdebb", "cookie:sid, aabcdee"})
  void tellsVisitorsApart(String basis, String expected) throws IOException {
    String first = Logs.view(0, "/a", "-");
    String elsewhere = first.replace("192.0.2.1", "192.0.2.2");
    List<Map<String, Object>> hits =
        Logs.hits(
            "visits: {visitor: '%s'}".formatted(basis),
            first,
            first.replace("192.0.2.1 - -", "::ffff:192.0.2.1 - ann") + " \"xsid=1; sid=-\"",
            first.replace("128.0", "129.0"),
            elsewhere,
            "example.org " + first,
            elsewhere.replace("- -", "- ann") + " \"sid=7\"",
            first.replace("- -", "- ann") + " \"-\" \"theme=dark; sid=7\"");
    List<Object> ids = hits.stream().map(hit -> hit.get("visitor_id")).toList();
    List<Object> distinct = ids.stream().distinct().toList();
    assertThat(
            String.join(
                "",
                ids.stream().map(id -> Character.toString('a' + distinct.indexOf(id))).toList()))
        .isEqualTo(expected);
  }

  @Test
  void hashesDependOnTheKeyAndAreNeverNegative() {
    for (int i = 0; i < 100; i++) {
      assertThat(new HashKey("one").hash("client " + i))
          .isNotNegative()
          .isEqualTo(new HashKey("one").hash("client " + i))
          .isNotEqualTo(new HashKey("two").hash("client " + i));
    }
  }

  @Test
  void takesTheSiteFromTheLineThenTheLogThenTheSettings() throws IOException {
    String yaml = "site: example.com";
    Cleaner.Log shop = new Cleaner.Log(2, "shop.log", new Origin("shop.example", "web1"));
    Tables tables = new Tables();
    Cleaner cleaner = new Cleaner(Logs.settings(yaml), Logs.enricher(yaml), tables);
    for (String host : List.of("", "example.org ")) {
      byte[] line = (host + PROXIED).getBytes(UTF_8);
      cleaner.accept(shop, 1, null, line, 0, line.length);
      cleaner.accept(Logs.LOG, 1, null, line, 0, line.length);
    }
    cleaner.finish();
    assertThat(tables.show(Hits.TABLE, "site", "server"))
        .containsExactly(
            "shop.example web1", "example.com null", "example.org web1", "example.org null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "site: example.com",
        "timezone: Asia/Shanghai",
        "trusted_proxies: []",
        "trusted_proxies: [10.0.0.1, 203.0.113.0/29]",
        "visits: {visitor: 'ip'}",
        "pageviews: {parameters: [tab]}"
      })
  void enrichingAgainEqualsAFreshImport(String yaml) throws IOException {
    String[] lines = {PROXIED, Logs.view(0, "/b.css", "-"), "example.org " + PROXIED};
    Tables changed = new Tables();
    Tables restored = new Tables();
    Logs.clean(
        "",
        String.join("\n", lines).getBytes(UTF_8),
        hits -> {
          Logs.enricher(yaml).enrich(hits, source -> Origin.UNKNOWN);
          changed.accept(hits);
          Logs.enricher("").enrich(hits, source -> Origin.UNKNOWN);
          restored.accept(hits);
        });
    assertThat(changed.rows(Hits.TABLE)).isEqualTo(Logs.hits(yaml, lines));
    assertThat(restored.rows(Hits.TABLE))
        .isEqualTo(Logs.hits("", lines))
        .isNotEqualTo(changed.rows(Hits.TABLE));
    assertThat(Logs.enricher(yaml).recipe()).isNotEqualTo(Logs.enricher("").recipe());
  }
}
