package io.footfall.acceptance;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The live chain beside the one-machine job, through one story, since its servers start slowly. */
class LiveIT {
  @RegisterExtension static final Stack STACK = new Stack("mariadb", "kafka", "opensearch");

  private static final Path LEFT = Stack.FOLDER.resolve("live-comparison");
  private static final String LIVE = LEFT.resolve("live.yaml").toString();
  private static final String SCRIPT = Shell.HOME.resolve("infra/compare-engines").toString();
  private static final String ERASED = "192.0.2.99";

  @TempDir Path folder;
  private Shell shell;
  private List<String> generated;

  /** Of the topic, the database and the indexes alike. */
  private String name;

  @AfterAll
  static void stopTheHeavyServers() throws IOException {
    STACK.down("kafka", "opensearch");
  }

  @Test
  void equalsTheBatchChainThroughFaultsRepeatsAndAnErase() throws IOException {
    shell = new Shell(folder).with("FOOTFALL_STACK", Stack.FOLDER.toString());
    compareAFirstPart();
    stopEachStoreAndKillTheTopology();
    try (Background topology = stream(LIVE)) {
      repeatTheFirstPart();
      sendBareLinesAndPoison();
      eraseWhileTheExportFails();
      erase();
      assertThat(topology.output()).contains("with the reason refused");
      assertThat(topology.stop()).isZero();
    }
    shell.footfall("import", "access.log", "bare.log", "--config", LIVE).succeeded();
    assertThat(shell.run(List.of(SCRIPT, "--live", "--again")).succeeded())
        .containsPattern("hits +\\d{4} rows  mysql equal  search equal");
    assertThat(mariadb("select sum(hits) from live_minutes")).isEqualTo("9010\n");
    noticeAnAlteredRow();
    expire();
  }

  private void compareAFirstPart() throws IOException {
    generated =
        shell
            .run(List.of("java", Shell.HOME + "/infra/bench/MakeLog.java", "9000", "2"))
            .succeeded()
            .lines()
            .map(line -> line + "\n")
            .toList();
    String odd =
        Stream.of(
                "/twice",
                "/twice",
                "/tab\\t\\xF0\\x9F\\x98\\x80\\xFF",
                "/'; --\\\\N",
                "/" + "long".repeat(9000))
            .map(path -> view("192.0.2.77", path))
            .collect(joining());
    Files.writeString(
        folder.resolve("access.log"),
        part(0) + odd + "\r\n192.0.2.77 is no log line\n" + view(ERASED, "/before"));
    Files.writeString(
        folder.resolve("shaping.yaml"), "timezone: Asia/Kathmandu\nprivacy: {mask_ip: true}\n");

    assertThat(shell.run(List.of(SCRIPT, "--live", "access.log", "shaping.yaml")).succeeded())
        .containsPattern("keywords +\\d{2,} rows  mysql equal  search equal");

    assertThat(LEFT.resolve("landing")).isNotEmptyDirectory();
    assertThat(LEFT.resolve("landing/archive")).as("what stream imported").doesNotExist();
    name = Files.readString(Path.of(LIVE)).replaceFirst("(?s).*topic: (\\w+).*", "$1");
    assertThat(deadLetters())
        .hasLineCount(1)
        .contains("\"reason\":\"bad_time\"", "\"line\":\"192.0.2.0 is no log line\"");
  }

  /** It dies with hits in MariaDB that OpenSearch lacks, and so must not have committed them. */
  private void stopEachStoreAndKillTheTopology() throws IOException {
    try (Background topology = stream(LIVE)) {
      STACK.down("mariadb", "opensearch");
      collect(part(1));
      topology.awaitOutput("Cannot write to MySQL");
      String process = "pid=" + Files.readString(folder.resolve("pid")).strip() + ",";
      assertThat(shell.run(STACK.inside("ss", "-Hltunp")).succeeded().lines())
          .filteredOn(line -> line.contains(process))
          .isNotEmpty()
          .allMatch(line -> line.contains("127.0.0.1"));
      STACK.up("mariadb");
      topology.awaitOutput("works again").awaitOutput("Cannot write to the search server");
      STACK.up("opensearch");
      topology.awaitOutput("localhost:9200 works again");
      Background.await("the second part", () -> count("hits") == 6006);

      signalOpenSearch("-STOP");
      collect(part(2));
      Background.await(
          "hits that only MariaDB has",
          () -> !mariadb("select count(*) from live_hits").equals("6006\n"));
    } finally {
      signalOpenSearch("-CONT");
    }
  }

  /** The repeat is cut otherwise. It lacks the part of the kill, so a lost line would stay lost. */
  private void repeatTheFirstPart() throws IOException {
    Files.writeString(folder.resolve("copy.log"), part(0));
    Path other = LEFT.resolve("other-agent.yaml");
    Files.writeString(
        other,
        Files.readString(Path.of(LIVE))
            .replace("state: agent", "state: other-agent")
            .replace("landing: landing", "landing: other-landing")
            .replace("access.log", "copy.log"));
    STACK.footfall(shell, "collect", "--once", "--config", other.toString()).succeeded();
  }

  private void sendBareLinesAndPoison() throws IOException {
    String line = view("198.51.100.1", "/bare");
    String envelope =
        "{\"@timestamp\":\"2025-03-10T10:00:01Z\",\"@version\":\"1\",\"message\":\"%s\"}\n"
            .formatted(line.strip().replace("\"", "\\\""));
    Files.writeString(folder.resolve("bare.log"), line.repeat(5));
    mariadb("alter table live_hits add check (path <> '/poison')");

    send(line + view(ERASED, "/poison") + line + envelope + line);

    Background.await("the refused hit", () -> deadLetters().contains("\"reason\":\"refused\""));
  }

  private void eraseWhileTheExportFails() throws IOException {
    Path unreachable = LEFT.resolve("unreachable.yaml");
    Files.writeString(
        unreachable,
        Files.readString(Path.of(LIVE))
            .replace("localhost:3306", "localhost:3307")
            .replace("\nstream:\n", "\nstream:\n  mysql: false\n"));
    String search = "/%s-live-hits/_count?q=path:%%22/before%%22".formatted(name);
    assertThat(get(9200, search)).contains("\"count\":1,");

    Shell.Result result =
        STACK.footfall(shell, "erase", ERASED, "--config", unreachable.toString());

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("MySQL may hold the client");
    Background.await("the hit to go", () -> get(9200, search).contains("\"count\":0,"));
  }

  private void erase() throws IOException {
    STACK.footfall(shell, "erase", ERASED, "--config", LIVE).succeeded();

    assertThat(deadLetters()).doesNotContain("/poison");
    send(view(ERASED, "/after") + view("198.51.100.1", "/bare"));
    Background.await("all hits", () -> count("hits") == 9010);
  }

  private void noticeAnAlteredRow() throws IOException {
    mariadb("update live_hits set country = 'AQ' where path = '/twice' limit 1");

    Shell.Result altered = shell.run(List.of(SCRIPT, "--live", "--again"));

    assertThat(altered.status()).isEqualTo(1);
    assertThat(altered.out())
        .containsPattern("hits +\\d+ rows  mysql DIFFERS")
        .containsPattern("countries +\\d+ rows  mysql DIFFERS")
        .doesNotContain("search DIFFERS");
  }

  private void expire() throws IOException {
    Path brief = LEFT.resolve("brief.yaml");
    Files.writeString(brief, Files.readString(Path.of(LIVE)).replace("999999h", "1h"));
    String left = "select count(*) from live_hits union select count(*) from live_minutes";
    try (Background topology = stream(brief.toString())) {
      Background.await(
          "all rows to expire",
          () -> mariadb(left).equals("0\n") && count("hits") + count("minutes") == 0);
      assertThat(ask("DELETE", 9200, "/%s-live-hits".formatted(name))).contains("acknowledged");
      showInTheDashboard(brief);
      assertThat(topology.stop()).isZero();
    }
  }

  /** From MySQL, and from the search server where that is the only store. */
  private void showInTheDashboard(Path settings) throws IOException {
    Path searchOnly = LEFT.resolve("search-only.yaml");
    Files.writeString(
        searchOnly,
        Files.readString(settings).replace("\nstream:\n", "\nstream:\n  mysql: false\n"));
    try (Background mySql = serve(settings, 8091);
        Background search = serve(searchOnly, 8092)) {
      mySql.awaitOutput("Live view");
      search.awaitOutput("Live view");
      assertThat(get(8091, "/api/views/live")).contains("MySQL at", "Nothing was written");
      assertThat(get(8092, "/api/views/live")).contains("search server at", "Nothing was written");
      send(Served.lineOfNow("8.8.8.8", "/one", 200) + Served.lineOfNow("8.8.8.8", "/gone", 404));
      awaitLive("live_pages", "\"/one\",1");
      send(Served.lineOfNow("141.1.1.1", "/one", 200) + Served.lineOfNow(ERASED, "/one", 200));
      awaitLive("live_countries", "\"DE\",1\r\n\"US\",1");
      awaitLive("live_now", "\"pageviews\",2\r\n\"hits\",3\r\n\"errors\",1");
      // Killed, they would leave their copies of the tables in the temporary folder.
      mySql.stop();
      search.stop();
    }
  }

  private void awaitLive(String panel, String lastRows) throws IOException {
    String path = "/api/panels/" + panel + ".csv";
    Background.await(
        lastRows + " in " + panel,
        () ->
            get(8091, path).strip().endsWith(lastRows)
                && get(8092, path).strip().endsWith(lastRows));
  }

  private Background serve(Path settings, int port) throws IOException {
    return new Background(
        shell,
        STACK.inside(
            Shell.FOOTFALL, "serve", "--port", "" + port, "--config", settings.toString()));
  }

  /** Freezes or thaws it, which takes less time than a second restart. */
  private void signalOpenSearch(String signal) throws IOException {
    String script = "read -r pid _ <\"$0\" && kill $1 $pid";
    shell.run(List.of("bash", "-c", script, Stack.FOLDER + "/pids/opensearch", signal));
  }

  private Background stream(String settings) throws IOException {
    return new Background(
            shell,
            STACK.inside(
                "sh",
                "-c",
                "echo $$ >pid; exec \"$0\" stream --config \"$1\"",
                Shell.FOOTFALL,
                settings))
        .awaitOutput("Reading the topic");
  }

  private void collect(String lines) throws IOException {
    Files.writeString(folder.resolve("access.log"), lines, APPEND);
    STACK.footfall(shell, "collect", "--once", "--config", LIVE).succeeded();
  }

  private void send(String lines) throws IOException {
    Files.writeString(folder.resolve("records"), lines);
    List<String> command = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" <records", "sh"));
    command.addAll(Stack.script("kafka", "send", name));
    shell.run(command).succeeded();
  }

  private String deadLetters() throws IOException {
    return shell.run(Stack.script("kafka", "read", name + "-dead")).succeeded();
  }

  private String mariadb(String sql) throws IOException {
    return STACK.mariadb(name, sql);
  }

  /** The documents of an index. */
  private long count(String index) throws IOException {
    String answer = get(9200, "/%s-live-%s/_count".formatted(name, index));
    return Long.parseLong(answer.replaceFirst("(?s).*\"count\":(\\d+).*", "$1"));
  }

  private String get(int port, String path) throws IOException {
    return ask("GET", port, path);
  }

  /** The whole answer of a server in the stack. */
  private String ask(String method, int port, String path) throws IOException {
    String script = "exec 3<>/dev/tcp/127.0.0.1/$1; printf %s \"$0\" >&3; cat <&3";
    String request = method + " " + path + " HTTP/1.0\r\nHost: localhost\r\n\r\n";
    return shell.run(STACK.inside("bash", "-c", script, request, "" + port)).succeeded();
  }

  private String part(int number) {
    return String.join("", generated.subList(number * 3000, (number + 1) * 3000));
  }

  private static String view(String client, String path) {
    return "%s - - [10/Mar/2025:10:00:00 +0000] \"GET %s HTTP/1.1\" 200 512 \"-\" \"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0\"\n"
        .formatted(client, path);
  }
}
