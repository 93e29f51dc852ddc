package io.footfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.collect.Chunk;
import io.footfall.collect.LandedFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EraseTest extends SandboxTestBase {
  private static final String CLIENT = "192.0.2.1";
  private static final String NEIGHBOUR = by("192.0.2.10", "/neighbour");

  @Test
  void leavesTheTablesOfTheOtherClientsAndNoTraceInAnyFile() throws Exception {
    List<String> lines = Sandbox.randomLines(new Random(7), 400);
    String others =
        lines.stream().filter(line -> !line.startsWith(CLIENT + " ")).collect(joining());
    String logs = box.folder.resolve("logs").toString();
    box.take("logs/a.log", String.join("", lines.subList(0, 200)), "192.0.2.1 - - [cut short\n");
    box.write("logs/b.log", String.join("", lines.subList(200, 400)));
    box.run("run", logs);
    box.write("data/work/left-by-a-crash", A);
    box.write("data/tables/hits/day=2025-03-31/9/unpublished", A);
    box.write("data/.new-123", A);
    box.write("data/reports/daily.pdf", A);
    assertThat(Traces.of(CLIENT, box.data)).hasSizeGreaterThan(10);
    Sandbox without = new Sandbox(box.folder.resolve("without"));
    without.take("a.log", others);

    assertThat(box.run("erase", CLIENT).out()).matches("Erased \\d+ hits and 1 reject.\n");
    box.run("import", logs);

    assertThat(box.allRows()).isEqualTo(without.allRows());
    assertThat(Traces.of(CLIENT, box.data)).isEmpty();
    assertThat(box.data.resolve("report.pdf")).doesNotExist();
    box.run("check");
  }

  @Test
  void laterImportsWithholdTheClientUntilThatIsLifted() throws Exception {
    box.take("a.log", A, NEIGHBOUR);
    box.run("erase", CLIENT);

    Sandbox.Result later =
        box.take("b.log", B, "192.0.2.1 no log line\n", by("192.0.2.10", "/other"));

    assertThat(Stream.of("Lines read", "hits", "rejected", "withheld").map(later::count))
        .containsExactly(3L, 1L, 0L, 2L);
    assertThat(Traces.of(CLIENT, box.data)).isEmpty();
    box.run("check");

    box.run("erase", "--lift", CLIENT);
    box.take("b.log", B, "192.0.2.1 no log line\n", by("192.0.2.10", "/other"), C);
    assertThat(box.paths()).containsExactly("/neighbour", "/other", "/c");
    assertThat(box.attempt("erase", "--lift", CLIENT).status()).isEqualTo(2);
  }

  @Test
  void findsTheClientBehindProxiesAndInTheRequestsOfOthers() throws Exception {
    box.take(
        "a.log",
        forwarded("/client", CLIENT),
        forwarded("/in-chain", "192.0.2.1, 198.51.100.7"),
        forwarded("/neighbour", "192.0.2.10"),
        Sandbox.line(
            "192.0.2.9",
            "10/Mar/2025:10:01:00 +0000",
            "/whois/192.0.2.1?id=192.0.2.1",
            200,
            "http://192.0.2.1/",
            Sandbox.FIREFOX));

    box.run("erase", CLIENT);

    assertThat(box.paths()).containsExactly("/neighbour", "/whois/erased");
    assertThat(Traces.of(CLIENT, box.data)).isEmpty();
    box.run("check");
  }

  @Test
  void aProxyTakesTheHitsOfOthersWithItOnlyOnRequest() throws Exception {
    box.take("a.log", forwarded("/client", CLIENT), NEIGHBOUR);

    assertThat(box.attempt("erase", "10.0.0.1").err()).hasLineCount(1).contains("--proxy");
    assertThat(box.paths()).hasSize(2);

    box.run("erase", "10.0.0.1", "--proxy");
    assertThat(box.paths()).containsExactly("/neighbour");
    assertThat(Traces.of("10.0.0.1", box.data)).isEmpty();
  }

  @Test
  void spellingsOfAnAddressAreOneClientAndANameIsAClientToo() throws Exception {
    box.take(
        "a.log",
        by("2001:db8::1", "/a"),
        by("2001:0DB8:0:0:0:0:0:1", "/b"),
        forwarded("/c", "2001:db8:0::0001"),
        "2001:DB8::0:1 no log line\n",
        by("pc7.example.net", "/d"),
        by("2001:db8::10", "/neighbour"));

    assertThat(box.run("erase", "[2001:db8:0:0::1]").out())
        .isEqualTo("Erased 3 hits and 1 reject.\n");
    box.run("erase", "pc7.example.net");
    box.run("erase", "pc7.example.net");

    assertThat(box.paths()).containsExactly("/neighbour");
    assertThat(Traces.of("pc7.example.net", box.data)).isEmpty();
  }

  @Test
  void refusesWhatIsNoClientAndChangesNothing() throws IOException {
    box.take("a.log", A);
    Map<Path, Integer> before = box.dataFiles();

    for (String text : List.of("192.0.2", "192.0.2.0/24", "GET", "-", "")) {
      Sandbox.Result result = box.attempt("erase", text);
      assertThat(result.status()).as(text).isEqualTo(2);
      assertThat(result.err()).hasLineCount(1);
    }
    assertThat(box.dataFiles()).isEqualTo(before);
  }

  @Test
  void strikesLandedLinesSoThatTheirStreamGoesOnAndTheArchiveStillImports() throws Exception {
    List<String> lines =
        List.of(
            A + NEIGHBOUR,
            by("192.0.2.10", "/x") + B.replace("\n", "\r\n"),
            by("192.0.2.10", "/y"));
    String config = landingConfig();
    land("1.landed", lines, 0);
    box.run("import", "--config", config);
    land("2.landed", lines, 1);

    box.run("erase", CLIENT);
    land("3.landed", lines, 2);
    box.run("import");

    assertThat(box.paths()).containsExactly("/neighbour", "/x", "/y");
    assertThat(Traces.of(CLIENT, box.folder)).isEmpty();
    assertThat(box.take("access.log", String.join("", lines)).count("hits")).isZero();
    box.run("check");

    Sandbox fresh = new Sandbox(box.folder.resolve("fresh"));
    assertThat(
            fresh.run("import", box.folder.resolve("landing/archive").toString()).count("pending"))
        .isZero();
    assertThat(fresh.allRows()).isEqualTo(box.allRows());
  }

  @Test
  void namesALandedFileThatIsStillOpenAndFinishesOnceItIsClosed() throws Exception {
    Path open = land("1.landed.tmp", List.of(A + NEIGHBOUR), 0);
    box.run("import", "--config", landingConfig());

    Sandbox.Result first = box.attempt("erase", CLIENT);
    assertThat(first.status()).isEqualTo(1);
    assertThat(first.err()).contains(open.toString(), "repeat the erase");
    assertThat(Traces.of(CLIENT, box.folder)).containsExactly(open);

    Files.move(open, open.resolveSibling("1.landed"));
    box.run("erase", CLIENT);
    assertThat(Traces.of(CLIENT, box.folder)).isEmpty();
  }

  @Test
  void oneThatDiedJustAfterItsCommitIsFinishedByRepeatingIt() throws Exception {
    box.take("a.log", A, NEIGHBOUR);
    Map<Path, byte[]> old = new HashMap<>();
    for (Path file : Traces.of(CLIENT, box.data)) {
      old.put(file, Files.readAllBytes(file));
    }
    box.run("erase", CLIENT);
    for (Map.Entry<Path, byte[]> file : old.entrySet()) {
      box.write(file.getKey().toString(), file.getValue());
    }
    Files.createDirectory(box.data.resolve("work"));
    assertThat(Traces.of(CLIENT, box.data)).isNotEmpty();

    box.run("erase", CLIENT);

    assertThat(Traces.of(CLIENT, box.data)).isEmpty();
  }

  @Test
  void findsMaskedHitsAndSparesTheRestOfTheirNetwork() throws IOException {
    String config = box.write("footfall.yaml", "privacy: {mask_ip: true}");
    box.run(
        "import", "--config", config, box.write("a.log", A, forwarded("/b", CLIENT), NEIGHBOUR));

    assertThat(box.attempt("erase", "192.0.2.0").err()).contains("masking");
    box.run("erase", CLIENT);
    box.take("c.log", C);

    assertThat(box.paths()).containsExactly("/neighbour");
    box.run("check");
  }

  @Test
  void reachesTheStatisticsOfExpiredDays() throws Exception {
    box.write(
        "own/regulars.hql",
        """
        -- Hits of each client.
        -- @column who  TEXT   The client.
        -- @column hits BIGINT Hits.
        SELECT day, ip AS who, count(*) AS hits FROM hits WHERE day IN (${days}) GROUP BY day, ip
        """);
    String config =
        box.write(
            "footfall.yaml",
            "privacy: {keep_days: 1}\nstatistics: '" + box.folder.resolve("own") + "'");
    String referred =
        Sandbox.line(
            "192.0.2.9",
            "11/Mar/2025:10:01:00 +0000",
            "/",
            200,
            "http://192.0.2.1/",
            Sandbox.FIREFOX);
    box.run("import", "--config", config, box.write("a.log", A, NEIGHBOUR, referred));
    assertThat(box.paths()).isEmpty();
    assertThat(Traces.of(CLIENT, box.data)).isNotEmpty();

    box.run("erase", CLIENT);

    assertThat(Traces.of(CLIENT, box.data)).isEmpty();
    assertThat(box.rows("select who from regulars order by 1"))
        .containsExactly("192.0.2.10", "192.0.2.9");
    assertThat(box.rows("select hits from stats_monthly")).containsExactly("3");
    box.run("check");
    assertThat(box.attempt("undo", "1").err()).contains("has expired");
  }

  @Test
  void sparesTheExpiredTotalsOfASiteThatHasTheClientsAddress() throws Exception {
    String config = box.write("footfall.yaml", "privacy: {keep_days: 1}");
    box.run("import", "--config", config, "--site", CLIENT, box.write("a.log", A, NEIGHBOUR));

    box.run("erase", CLIENT);

    assertThat(box.rows("select hits from stats_daily")).containsExactly("2");
    box.run("check");
  }

  private String landingConfig() throws IOException {
    return box.write(
        "footfall.yaml", "collect: {landing: '" + box.folder.resolve("landing") + "'}");
  }

  /** Lands one of the parts of a log, as an agent would. */
  private Path land(String name, List<String> parts, int index) throws IOException {
    byte[] before = String.join("", parts.subList(0, index)).getBytes(UTF_8);
    long hash = Chunk.extendHash(Chunk.FIRST_HASH, before, 0, before.length);
    Chunk.Label label = new Chunk.Label("stream", before.length, hash, null, null, "access.log");
    return Path.of(
        box.write(
            "landing/" + name,
            LandedFormat.encode(new Chunk(label, parts.get(index).getBytes(UTF_8)))));
  }

  private static String by(String client, String path) {
    return Sandbox.line(client, "10/Mar/2025:10:00:00 +0000", path, 200, "-", Sandbox.FIREFOX);
  }

  private static String forwarded(String path, String chain) {
    return by("10.0.0.1", path).strip() + " \"" + chain + "\"\n";
  }
}
