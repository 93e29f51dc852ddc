package io.footfall.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import com.google.gson.Gson;
import io.footfall.collect.Chunk;
import io.footfall.enrich.HashKey;
import io.footfall.live.LiveBatch.DeadLetter;
import io.footfall.settings.SettingsText;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LiveCleanerTest {
  static final HashKey KEY = new HashKey("one key for every test");

  private final LiveCleaner cleaner = cleaner("");

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aLineHasOneKeyHoweverItsLogIsCutOrRepeated(String lineEnd) {
    List<String> lines =
        IntStream.range(0, 600).mapToObj(i -> view("192.0.2.1", "/" + i % 3) + lineEnd).toList();
    Set<LiveRow.Key> whole = keys(clean(chunk("", String.join("", lines))));
    Random random = new Random(1);
    List<Message> pieces = new ArrayList<>();
    for (int from = 0; from < lines.size(); from += 1 + random.nextInt(20)) {
      List<String> piece = lines.subList(from, Math.min(lines.size(), from + 20));
      pieces.add(chunk(String.join("", lines.subList(0, from)), String.join("", piece)));
    }

    assertThat(whole).hasSize(600);
    assertThat(cleaner.clean(pieces).hits().stream().map(LiveRow::key))
        .containsExactlyInAnyOrderElementsOf(whole);
  }

  @Test
  void anUnendedLineCountsOnceIfItIsWholeAndOtherwiseWaits() {
    String line = view("192.0.2.1", "/");
    String common = line.substring(0, line.indexOf(" \"-\""));

    assertThat(clean(chunk("", line.substring(0, 30)), chunk("", line.substring(0, 90))))
        .isEqualTo(new LiveBatch(List.of(), List.of()));
    assertThat(keys(clean(chunk("", common))))
        .hasSize(1)
        .isEqualTo(keys(clean(chunk("", line + "\n"))));
  }

  @Test
  void theFirstHitsOfTwoLogsDifferThoughTheyStartAlike() {
    String page = view("198.51.100.100", "/") + "\n";
    String json =
        """
        {"time_iso8601":"2025-03-10T10:00:00+00:00","remote_addr":"192.0.2.1","status":200,\
        "request":"GET / HTTP/1.1","host":"%s"}
        """;

    LiveBatch batch =
        clean(
            chunk("", page),
            chunk("", page.replace(" 200 ", " 301 ")),
            chunk("", page.replace("GET /", "GET /other")),
            chunk("", json.formatted("a.example")),
            chunk("", json.formatted("b.example")));

    assertThat(batch.hits()).hasSize(5);
  }

  @Test
  void aSiteThatCountsFromTheTagHasThePagesThatItReports() {
    String beacon =
        view("192.0.2.1", "/_footfall?ff_page=/app?id=7!nutm_campaign=spring")
            .replace("GET", "POST");
    List<Message> log =
        List.of(
            chunk(
                "",
                String.join(
                    "\n",
                    view("192.0.2.1", "/"),
                    beacon,
                    beacon.replace("?ff_", "?ff_event=a&ff_"),
                    "")));

    assertThat(cleaner("pageviews: {from_tag: true}").clean(log).hits())
        .extracting(
            hit -> hit.number(LiveHits.PAGEVIEW),
            hit -> hit.text(LiveHits.PAGE),
            hit -> hit.text(LiveHits.CAMPAIGN))
        .containsExactly(
            tuple(0L, null, null), tuple(1L, "/app?id=7", "spring"), tuple(0L, null, null));
    assertThat(cleaner.clean(log).hits())
        .extracting(hit -> hit.text(LiveHits.PAGE))
        .containsExactly("/", null, null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          192.0.2.1 | spam.example  | {}                 | 0
          192.0.2.1 | other.example | {}                 | 1
          10.0.0.1  | spam.example  | {}                 | 1
          192.0.2.1 | spam.example  | {count_bots: true} | 1
          192.0.2.1 | spam.example  | {from_tag: true}   | 0
          192.0.2.1 | other.example | {from_tag: true}   | 1
          """)
  void listedSpamIsNoPageView(String client, String referrer, String pageviews, long counted) {
    String page = view(client, "/").replace("\"-\"", "\"https://" + referrer + "/\"");
    String beacon =
        view(client, "/_footfall?ff_page=/&ff_from=https://" + referrer).replace("GET", "POST");

    LiveBatch batch =
        cleaner("bots: {spam: [spam.example]}\npageviews: " + pageviews)
            .clean(List.of(bare(1, page), bare(2, beacon)));

    assertThat(batch.hits().stream().mapToLong(hit -> hit.number(LiveHits.PAGEVIEW)).sum())
        .isEqualTo(counted);
  }

  @Test
  void bareLinesAreKnownByTheirPlace() {
    String line = view("192.0.2.1", "/");

    assertThat(clean(bare(1, line), bare(1, line), bare(2, line + "\n" + line)).hits()).hasSize(3);
  }

  @Test
  void aHeaderGovernsTheLaterChunksOfItsLog() {
    String header = "#Fields: date time c-ip cs-method cs-uri-stem sc-status\n";
    clean(chunk("", header));

    assertThat(
            texts(clean(chunk(header, "2025-03-10 10:00:00 192.0.2.1 GET /w3c 200\n")), Hits.PATH))
        .containsExactly("/w3c");
  }

  @Test
  void envelopesAreOpenedAndFilebeatsRepeatsCountOnce() {
    String line = new Gson().toJson(view("192.0.2.1", "/é"));
    String event =
        """
        {"@timestamp":"2025-03-10T10:00:01Z","message":%s,"host":{"name":"web1"},\
        "fields":{"site":"WWW.example.com"},"log":{%s"file":{"path":"/var/log/a"}}}\
        """;
    String logstash = event.formatted(line, "");
    String filebeat = event.formatted(line, "\"offset\":0,");
    String nextLine = event.formatted(line, "\"offset\":99,");

    assertThat(clean(bare(1, logstash), bare(2, logstash)).hits()).hasSize(2);
    LiveBatch batch = clean(bare(1, filebeat), bare(2, filebeat), bare(3, nextLine));
    assertThat(texts(batch, Hits.PATH)).containsExactly("/é", "/é");
    assertThat(texts(batch, Hits.SITE)).containsOnly("example.com");
  }

  @ParameterizedTest
  @CsvSource({"https://Shop.example.com/,shop.example.com", "'',default"})
  void anEnvelopesSiteIsReadAsAnInputsIs(String typed, String site) {
    Object event =
        Map.of(
            "@timestamp", "2025-03-10T10:00:01Z",
            "message", view("192.0.2.1", "/"),
            "fields", Map.of("site", typed));

    assertThat(texts(clean(bare(1, new Gson().toJson(event))), Hits.SITE)).containsExactly(site);
  }

  @Test
  void aJsonAccessLogIsNoEnvelopeButMayComeInOne() {
    String line =
        """
        {"@timestamp":"2025-03-10T10:00:00Z","time_iso8601":"2025-03-10T10:00:00+00:00",\
        "remote_addr":"192.0.2.1","request":"GET /json HTTP/1.1","status":200,"message":"served"}\
        """;
    String wrapped =
        new Gson().toJson(Map.of("@timestamp", "2025-03-10T10:00:01Z", "message", line));

    assertThat(texts(clean(bare(1, line), bare(2, wrapped)), Hits.PATH))
        .containsExactly("/json", "/json");
  }

  @Test
  void unreadableLinesBecomeMaskedDeadLetters() {
    LiveBatch batch =
        cleaner("privacy: {mask_ip: true}")
            .clean(
                List.of(
                    bare(1, "192.0.2.77 said hello"),
                    bare(2, "{\"message\":\"cut"),
                    bare(3, ""),
                    bare(4, view("192.0.2.77", "/"))));

    assertThat(batch.deadLetters())
        .extracting(DeadLetter::reason, DeadLetter::place, DeadLetter::text)
        .containsExactly(
            tuple("bad_time", "lines-0@1", "192.0.2.0 said hello"),
            tuple("bad_json", "lines-0@2", "{\"message\":\"cut"));
    assertThat(texts(batch, Hits.IP)).containsExactly("192.0.2.0");
  }

  @Test
  void minutesCountPeoplesViewsBotsAndErrors() {
    String searched =
        view("192.0.2.1", "/?p=1&token=x")
            .replace("\"-\"", "\"https://www.google.com/search?q=a+b\"");
    List<String> lines =
        List.of(
            searched,
            view("192.0.2.9", "/excluded"),
            view("192.0.2.1", "/gone").replace(" 200 ", " 404 "),
            view("192.0.2.2", "/")
                .replace("Mozilla/5.0", "Googlebot/2.1")
                .replace(" 200 ", " 503 "));
    List<LiveRow> hits =
        cleaner("privacy: {exclude_clients: [192.0.2.9]}")
            .clean(List.of(bare(1, String.join("\n", lines))))
            .hits();

    assertThat(hits.get(0).text(LiveHits.PAGE)).isEqualTo("/?p=1");
    assertThat(hits.get(0).text(LiveHits.KEYWORD)).isEqualTo("a b");
    LiveRow minute = Iterables.getOnlyElement(LiveMinutes.of(hits, 1));
    assertThat(Instant.ofEpochSecond(minute.key().time())).isEqualTo("2025-03-10T10:00:00Z");
    assertThat(LiveMinutes.MEASURES.stream().map(minute::number))
        .containsExactly(4L, 1L, 1L, 1L, 1L, 2048L);
  }

  static LiveCleaner cleaner(String yaml) {
    return new LiveCleaner(new SettingsText("footfall.yaml", yaml).parse(), KEY);
  }

  static String view(String client, String path) {
    return client
        + " - - [10/Mar/2025:10:00:30 +0000] \"GET "
        + path
        + " HTTP/1.1\" 200 512 \"-\" \"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101"
        + " Firefox/128.0\"";
  }

  static Message bare(int offset, String text) {
    return Message.bare("lines-0@" + offset, "lines-0", text.getBytes(UTF_8));
  }

  private static Message chunk(String before, String text) {
    byte[] earlier = before.getBytes(UTF_8);
    long hash = Chunk.extendHash(Chunk.FIRST_HASH, earlier, 0, earlier.length);
    Chunk.Label label = new Chunk.Label("stream", earlier.length, hash, null, "web1", "a.log");
    return Message.of("a.log", new Chunk(label, text.getBytes(UTF_8)));
  }

  private LiveBatch clean(Message... messages) {
    return cleaner.clean(List.of(messages));
  }

  private static Set<LiveRow.Key> keys(LiveBatch batch) {
    return batch.hits().stream().map(LiveRow::key).collect(toSet());
  }

  private static List<String> texts(LiveBatch batch, Field field) {
    return batch.hits().stream().map(hit -> hit.text(LiveHits.of(field))).toList();
  }
}
