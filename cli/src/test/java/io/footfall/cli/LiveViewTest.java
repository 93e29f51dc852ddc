package io.footfall.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.figures.LivePanels;
import io.footfall.figures.Panel;
import io.footfall.live.LiveSource;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code serve --follow} shows, at half past ten unless a test moves the clock. */
class LiveViewTest extends SandboxTestBase {
  private static final String LOG = "logs/access.log";
  private static final String GERMAN = "141.1.1.1";
  private static final String AMERICAN = "8.8.8.8";
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final List<Throwable> faults = new CopyOnWriteArrayList<>();
  private volatile Instant now = Instant.parse("2025-03-10T10:30:30Z");
  private Settings settings;
  private LiveSource source;

  @AfterEach
  void stop() {
    if (source != null) {
      source.close();
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void eachPanelCountsTheLastHalfHour() throws IOException {
    append(
        hit(GERMAN, "10:00:59", "/too-early", 200)
            + Sandbox.line(
                GERMAN,
                at("10:01:00"),
                "/a?token=1",
                200,
                "https://www.google.com/",
                Sandbox.FIREFOX)
            + hit(GERMAN, "10:03:00", "/caf%C3%A9", 200)
            + hit(AMERICAN, "10:05:00", "/a", 200)
            + hit(AMERICAN, "10:29:00", "/a", 200).repeat(2)
            + hit(AMERICAN, "10:29:01", "/style.css", 200)
            + hit(AMERICAN, "10:29:02", "/gone", 404)
            + hit("8.8.4.4", "10:30:00", "/mine", 200)
            + Sandbox.line("8.8.4.5", at("10:30:01"), "/a", 503, "-", "curl/8.5.0"));
    follow(
        "{timezone: Asia/Kathmandu, visits: {timeout: 10m}, privacy: {mask_ip: true,"
            + " exclude_clients: [8.8.4.4]}}");

    assertThat(rows("live_now"))
        .containsExactly("Visitors now|1", "Visitors|2", "Page views|5", "Hits|9", "Errors|2");
    assertThat(rows("live_hits"))
        .hasSize(30)
        .startsWith("15:46|1|1|0|512 B", "15:47|0|0|0|0 B")
        .endsWith("16:14|4|2|0|2.0 kB", "16:15|2|0|1|1.0 kB");
    assertThat(rows("live_errors")).endsWith("16:13|0|0", "16:14|1|0", "16:15|0|1");
    assertThat(rows("live_pages")).containsExactly("/a|4", "/café|1");
    assertThat(rows("live_countries")).containsExactly("Germany|1", "United States|1");
    assertThat(rows("live_visits"))
        .containsExactly(
            "16:14:00|/a|Direct|None|United States|Firefox|Desktop|2|0s",
            "15:50:00|/a|Direct|None|United States|Firefox|Desktop|1|0s",
            "15:48:00|/café|Search|google.com|Germany|Firefox|Desktop|2|2m 00s");
    assertThat(panels(null, 10).panels().toString())
        .contains("google.com")
        .doesNotContain(GERMAN, "token");

    now = now.plusSeconds(28 * 60);
    assertThat(rows("live_now")).startsWith("Visitors now|0", "Visitors|1", "Page views|2");
    now = now.plusSeconds(2 * 60);
    assertThat(rows("live_visits")).isEmpty();
    assertThat(notes()).contains("The latest hit is dated 2025-03-10 16:15:01");
  }

  @ParameterizedTest
  @CsvSource({"0,1,2", "2,1,0", "1,2,0"})
  void withinASecondAVisitStartsFromOutside(int first, int second, int third) throws IOException {
    List<String> views =
        List.of(
            referred("/landing", "https://www.google.com/"),
            referred("/frame", "https://example.com/landing"),
            referred("/gallery", "https://example.com/landing"));
    append(views.get(first) + views.get(second) + views.get(third));
    follow("site: example.com");

    assertThat(rows("live_visits"))
        .containsExactly("10:20:00|/gallery|Search|google.com|Germany|Firefox|Desktop|3|0s");
  }

  @Test
  void aVisitEndsWithItsDay() throws IOException {
    now = Instant.parse("2025-03-10T18:20:00Z");
    append(
        hit(GERMAN, "18:14:59", "/a", 200)
            + hit(GERMAN, "18:15:00", "/b", 200)
            + hit(GERMAN, "18:15:09", "/c", 200));
    follow("timezone: Asia/Kathmandu");

    assertThat(rows("live_visits"))
        .containsExactly(
            "00:00:09|/c|Direct|None|Germany|Firefox|Desktop|2|9s",
            "23:59:59|/a|Direct|None|Germany|Firefox|Desktop|1|0s");
  }

  @Test
  void theInputsNameSitesWhichCanBeChosen() throws IOException {
    box.write("a.log", hit(GERMAN, "10:20:00", "/", 200), hit(GERMAN, "10:21:00", "/x", 200));
    box.write("b.log", hit(GERMAN, "10:20:00", "/", 200));
    follow(
        "inputs: [{path: %1$s/a.log, site: a.example}, {path: %1$s/b.log, site: b.example}]"
            .formatted(box.folder),
        List.of());

    assertThat(rows("live_pages"))
        .containsExactly(
            "a.example/|a.example|1", "b.example/|b.example|1", "a.example/x|a.example|1");
    LivePanels one = panels("a.example", 1);
    assertThat(one.sites()).containsExactly("a.example", "b.example");
    assertThat(rows(one, "live_now")).contains("Hits|2", "Visitors|1");
    assertThat(rows(one, "live_pages")).containsExactly("/|1");
    assertThat(panel(one, "live_pages").more()).isTrue();
  }

  /** A log of under 4 KiB is not known again by its start, and a long one is not read from it. */
  @ParameterizedTest
  @CsvSource({
    "rename,0,3",
    "rename,3000,100",
    "copy,0,3",
    "copy,0,100",
    "copy,3000,100",
    "gzip,3000,100"
  })
  void eachLineCountsOnceAcrossRotation(String how, int old, int recent) throws IOException {
    append(lines("09:00:00", "/old", old) + lines("10:20:00", "/before", recent));
    follow("");
    awaitHits(recent);
    Path log = box.folder.resolve(LOG);
    Path rotated = box.folder.resolve(LOG + ".1");

    if (how.equals("rename")) {
      Files.move(log, rotated);
      Files.writeString(rotated, lines("10:29:00", "/last", 2), APPEND);
    } else {
      append(lines("10:29:00", "/last", 2));
      if (how.equals("gzip")) {
        awaitHits(recent + 2);
        box.write(LOG + ".1.gz", Sandbox.gzip(Files.readString(log)));
      } else {
        Files.copy(log, rotated);
      }
      Files.writeString(log, "");
    }
    append(lines("10:30:00", "/after", 50));
    awaitHits(recent + 52);

    // By now the follower has made up its mind about the rotated file.
    now = now.plusSeconds(10);
    append(hit(GERMAN, "10:30:40", "/end", 200));
    eventually(() -> assertThat(rows("live_visits").get(0)).contains("/end"));
    assertThat(rows("live_now")).contains("Hits|" + (recent + 53), "Page views|" + (recent + 53));
  }

  @Test
  void aLongLogIsNotReadFromItsStartButTheLastRotationIs() throws IOException {
    String unread = "no log line\n" + hit(GERMAN, "10:29:00", "/unread", 200);
    box.write(LOG + ".1", unread, lines("09:00:00", "/old", 5000), lines("10:01:00", "/a", 2000));
    append(lines("10:20:00", "/b", 10));
    follow("");

    awaitHits(2010);
    assertThat(notes()).isEmpty();
  }

  @Test
  void anAgentsStateAmongTheLogsIsNotRead() throws IOException {
    box.write("logs/agent/channel", lines("10:10:00", "/held", 3));
    append(lines("10:20:00", "/a", 2));
    String logs = box.folder.resolve("logs").toString();
    follow("collect: {state: %s/agent}".formatted(logs), List.of(logs + "/*", logs + "/*/*"));

    awaitHits(2);
    assertThat(rows("live_pages")).containsExactly("/a/0|1", "/a/1|1");
  }

  @Test
  void aW3cHeaderGovernsLinesFarBelowIt() throws IOException {
    append(
        "#Fields: time date sc-status cs-uri-stem c-ip cs-method\r\n"
            + "09:00:00 2025-03-10 200 /old 192.0.2.1 GET\r\n".repeat(9000)
            + "10:29:00 2025-03-10 200 /new 192.0.2.1 GET\r\n".repeat(4000));
    follow("");

    assertThat(rows("live_pages")).containsExactly("/new|4,000");
    assertThat(notes()).isEmpty();
  }

  @Test
  void aChangedW3cHeaderIsNotPassedOver() throws IOException {
    append(
        "#Fields: date time c-ip cs-method cs-uri-stem sc-status\n"
            + "2025-03-10 08:00:00 192.0.2.1 GET /old 200\n".repeat(2000)
            + "#Fields: date time s-port c-ip cs-method cs-uri-stem sc-status\n"
            + "2025-03-10 09:00:00 443 192.0.2.1 GET /old 200\n".repeat(9000)
            + "2025-03-10 10:29:00 443 192.0.2.1 GET /new 200\n".repeat(10));
    follow("");

    awaitHits(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", " "})
  void hitsBeforeALongStretchOfOtherOutputCount(String separator) throws IOException {
    String other = ("a worker polls its queue" + separator).repeat(12_000) + "\n";
    append(lines("10:10:00", "/before", 3) + other + lines("10:20:00", "/after", 2));
    follow("");

    awaitHits(5);
  }

  @Test
  void notesSayWhyLinesDoNotShow() throws IOException {
    follow("");
    assertThat(notes()).contains("There is no log at " + box.folder.resolve(LOG));

    String line = hit(GERMAN, "10:30:00", "/a", 200);
    append("no log line\n" + hit(GERMAN, "12:30:00", "/ahead", 200) + line.substring(0, 60));
    eventually(() -> assertThat(notes()).doesNotContain("no log at").contains("be read: 1."));
    append(line.substring(60));

    awaitHits(1);
    assertThat(notes()).contains("be read: 1.", "dated 2025-03-10 12:30:00", "time zone");
    assertThat(box.data).doesNotExist();
  }

  @Test
  void anErasedClientLeavesAndStaysOut() throws IOException {
    box.environment.clear();
    append(hit(GERMAN, "10:20:00", "/hers", 200) + hit(AMERICAN, "10:21:00", "/by/" + GERMAN, 200));
    follow("");
    awaitHits(2);

    box.run("import", box.folder.resolve(LOG).toString());
    box.run("erase", GERMAN);
    append(hit(GERMAN, "10:29:00", "/again", 200) + hit(AMERICAN, "10:29:00", "/other", 200));

    eventually(() -> assertThat(rows("live_pages")).containsExactly("/by/erased|1", "/other|1"));
    assertThat(rows("live_now")).contains("Hits|2", "Visitors|1");

    source.close();
    box.environment.put("FOOTFALL_KEY", "not the key of this folder");
    follow("");
    assertThatThrownBy(source::read).hasMessageContainingAll("erased clients", "FOOTFALL_KEY");
    assertThat(faults).hasSize(1);
    faults.clear();
  }

  @ParameterizedTest
  @CsvSource({"--follow,set inputs", "--follow=-,only local files", "--follow=/tmp/[,brackets"})
  void whatCannotBeFollowedIsRefused(String option, String cure) {
    Sandbox.Result result = box.attempt("serve", "--port", "0", option);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(cure);
  }

  @Test
  void aCountryDatabaseThatIsNoneIsRefusedAtTheStart() throws IOException {
    box.write("countries.mmdb", "no database");
    String yaml = "country_database: " + box.folder.resolve("countries.mmdb");

    assertThatThrownBy(() -> follow(yaml)).hasMessageContaining("not a whole .mmdb file");
  }

  private void follow(String yaml) {
    follow(yaml, List.of(box.folder.resolve(LOG).toString()));
  }

  private void follow(String yaml, List<String> logs) {
    SettingsText text = new SettingsText("footfall.yaml", yaml);
    PrintWriter unread = new PrintWriter(new StringWriter());
    Console console = new Console(unread, unread, false, box.environment, 1);
    Workspace workspace = new Workspace(console, text, box.data.toString());
    settings = text.parse();
    source = LiveSources.followed(logs, settings, workspace, () -> now, faults::add);
  }

  private void append(String lines) throws IOException {
    Files.createDirectories(box.folder.resolve("logs"));
    Files.writeString(box.folder.resolve(LOG), lines, CREATE, APPEND);
  }

  private void awaitHits(int count) {
    eventually(() -> assertThat(rows("live_now")).contains("Hits|%,d".formatted(count)));
  }

  private LivePanels panels(String site, int limit) {
    return new LivePanels(source.read(), settings, site, limit);
  }

  private String notes() {
    return String.join(" ", panels(null, 10).notes());
  }

  private List<String> rows(String id) {
    return rows(panels(null, 10), id);
  }

  private static List<String> rows(LivePanels live, String id) {
    return panel(live, id).rows().stream().map(row -> String.join("|", row.texts())).toList();
  }

  private static Panel panel(LivePanels live, String id) {
    return live.panels().get(LivePanels.IDS.indexOf(id));
  }

  private static void eventually(Runnable assertions) {
    for (Instant deadline = Instant.now().plus(PATIENCE); Instant.now().isBefore(deadline); ) {
      try {
        assertions.run();
        return;
      } catch (AssertionError notYet) {
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      }
    }
    assertions.run();
  }

  private static String lines(String clock, String folder, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> hit(AMERICAN, clock, folder + "/" + i, 200))
        .collect(joining());
  }

  private static String hit(String client, String clock, String path, int status) {
    return Sandbox.line(client, at(clock), path, status, "-", Sandbox.FIREFOX);
  }

  private static String referred(String path, String referrer) {
    return Sandbox.line(GERMAN, at("10:20:00"), path, 200, referrer, Sandbox.FIREFOX);
  }

  private static String at(String clock) {
    return "10/Mar/2025:" + clock + " +0000";
  }
}
