package io.footfall.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectIT {
  private static final String EXAMPLE = Shell.HOME.resolve("examples/access.log").toString();

  @TempDir Path folder;
  private Shell shell;
  private final List<AutoCloseable> running = new ArrayList<>();

  @BeforeAll
  static void build() throws IOException {
    new Shell(Shell.HOME).run(List.of("infra/part", "cli", "collect/flume")).succeeded();
  }

  @BeforeEach
  void setUp() throws IOException {
    shell = new Shell(folder);
    settings("footfall.yaml", "collect: {landing: landing}");
  }

  @AfterEach
  void stopAll() throws Exception {
    for (AutoCloseable each : running) {
      each.close();
    }
  }

  @Test
  void losesAndDoublesNoLineAcrossRotationsAndKills() throws IOException {
    settings("web1.yaml", input("web1"), "collect: {landing: landing, state: state}");
    BusyLog log = busyLog("web1");
    Background agent = collect("web1.yaml");
    awaitLanded(log);
    Path renamed = log.rotateByRename();
    awaitLanded(log);
    log.copyTruncate();
    awaitLanded(log);
    shell.footfall("import").succeeded();

    assertThat(agent.killChild()).isOne();
    assertThat(agent.output()).contains("the Flume agent ended with status 137");
    log.awaitMore(100);
    Path copy = log.copyTruncate();
    Background.await(
        "the log to pass its old size",
        () -> Files.size(copy.resolveSibling("access.log")) > Files.size(copy));
    shell.run(List.of("gzip", renamed.toString())).succeeded();
    agent = collect("web1.yaml");
    awaitLanded(log);

    agent.killAndAwaitChild();
    log.rotateByRename();
    agent = collect("web1.yaml");
    log.finish();
    awaitLanded(log);
    assertThat(agent.stop()).isZero();
    assertThat(agent.output().lines()).singleElement().asString().startsWith("Following");

    assertEachLineOnce(Map.of("web1", log));
    assertThat(List.of("state", "landing"))
        .allSatisfy(
            name ->
                assertThat(Files.getPosixFilePermissions(folder.resolve(name)))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------")));
  }

  @Test
  void countsEachLineOnceWhereTheImportAlsoReadsTheLogsThatAreShipped() throws IOException {
    settings("footfall.yaml", input("web1"), "collect: {landing: landing}");
    BusyLog log = busyLog("web1");
    Background agent = collect("footfall.yaml");
    awaitLanded(log);
    shell.footfall("import").succeeded();
    log.copyTruncate();
    awaitLanded(log);
    shell.footfall("import").succeeded();
    log.finish();
    awaitLanded(log);
    assertThat(agent.stop()).isZero();

    assertEachLineOnce(Map.of("web1", log));
  }

  @Test
  void gathersTwoServersThroughATierThatIsDownAtFirstAndLaterKilled() throws IOException {
    int port = Background.freePort();
    settings("tier.yaml", "collect: {landing: landing, state: tier, listen: " + port + "}");
    Map<String, BusyLog> logs = new TreeMap<>();
    List<Background> agents = new ArrayList<>();
    for (String server : List.of("web1", "web2")) {
      settings(
          server + ".yaml",
          input(server),
          "collect: {forward: %d, state: %s-state}".formatted(port, server));
      logs.put(server, busyLog(server));
      agents.add(collect(server + ".yaml").awaitOutput("Cannot deliver to the Avro tier"));
    }
    logs.get("web1").rotateByRename();
    logs.get("web2").copyTruncate();
    Background tier = collect("tier.yaml").awaitOutput("Listening on 127.0.0.1:" + port);
    logs.values().forEach(this::awaitLanded);
    assertThat(agents.get(0).awaitOutput("again.\nDelivering").output().lines()).hasSize(3);

    tier.killChild();
    logs.get("web1").awaitMore(200);
    tier = collect("tier.yaml");
    for (BusyLog log : logs.values()) {
      log.finish();
      awaitLanded(log);
    }
    for (Background agent : List.of(agents.get(0), agents.get(1), tier)) {
      assertThat(agent.stop()).isZero();
    }

    assertEachLineOnce(logs);
  }

  @Test
  void onceFailsWhileTheSinkIsUnreachableAndThenFinishesOverTls() throws IOException {
    int port = Background.freePort();
    shell = shell.with("FOOTFALL_TLS_PASSWORD", "for this test");
    String keytool = Path.of(System.getProperty("java.home"), "bin/keytool").toString();
    shell
        .run(
            List.of(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=tier",
                "-keystore",
                "tier.p12",
                "-storepass:env",
                "FOOTFALL_TLS_PASSWORD"))
        .succeeded();
    settings(
        "web.yaml", "collect: {forward: %d, state: web, truststore: tier.p12}".formatted(port));
    settings(
        "tier.yaml", "collect: {listen: %d, landing: landing, keystore: tier.p12}".formatted(port));

    Shell.Result down = shell.footfall("collect", "--once", EXAMPLE, "--config", "web.yaml");
    Background tier = collect("tier.yaml");
    Shell.Result twice = shell.footfall("collect", "--config", "tier.yaml");
    shell.footfall("collect", "--once", EXAMPLE, "--config", "web.yaml").succeeded();
    String lastLine =
        Files.readAllLines(Path.of(EXAMPLE), ISO_8859_1).stream()
            .reduce((one, next) -> next)
            .orElseThrow();
    Background.await("the last line", () -> hasLanded(lastLine));
    assertThat(tier.stop()).isZero();

    assertThat(down.status()).isOne();
    assertThat(down.err().lines())
        .hasSize(2)
        .allMatch(line -> line.startsWith("Cannot deliver to the Avro tier 127.0.0.1:" + port));
    assertThat(folder.resolve("web/channel")).as("delivered lines").doesNotExist();
    assertThat(folder.resolve("footfall-agent/channel")).as("those of the tier").doesNotExist();
    assertThat(twice.status()).isOne();
    assertThat(twice.err()).contains("another agent has it");
    assertThat(shell.footfall("import").succeeded())
        .containsPattern(
            "hits +" + "%,d".formatted(Files.readAllLines(Path.of(EXAMPLE), ISO_8859_1).size()));
  }

  @Test
  void leavesItsOwnStateOutOfAFolderThatItReachesByALink() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder);
    settings("access.log", "a line");

    shell.footfall("collect", "--once", "link").succeeded();

    assertThat(hasLanded("access.log")).isTrue();
    assertThat(hasLanded("agent.log.0")).isFalse();
  }

  @Test
  void worksInAStockFlumeWithOnlyThePlugInJar() throws IOException {
    Path module = Shell.HOME.resolve("collect/flume");
    StringJoiner classPath = new StringJoiner(":").add(module + "/target/footfall-flume.jar");
    try (Stream<Path> jars = Files.list(module.resolve("target/lib"))) {
      jars.filter(jar -> !jar.getFileName().toString().matches("(hadoop|footfall)-.*"))
          .forEach(jar -> classPath.add(jar.toString()));
    }
    settings(
        "own.properties",
        "agent.channels.channel.checkpointDir = state/checkpoint",
        "agent.channels.channel.dataDirs = state/data",
        "agent.sources.logs.positionFile = state/positions",
        "agent.sources.logs.inputs.1.path = web1/access.log*",
        "agent.sources.logs.inputs.1.server = web1",
        "agent.sinks.sink.folder = landing");
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                classPath.toString(),
                "org.apache.flume.node.Application",
                "--name",
                "agent"));
    for (String ready : List.of("channel", "from-logs", "to-folder")) {
      command.addAll(List.of("--conf-file", module + "/conf/" + ready + ".properties"));
    }
    command.addAll(List.of("--conf-file", "own.properties"));

    BusyLog log = busyLog("web1");
    Background flume = start(command);
    awaitLanded(log);
    log.rotateByRename();
    log.finish();
    awaitLanded(log);
    flume.stop();

    assertEachLineOnce(Map.of("web1", log));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "collect: {}|a.log|2|set collect.landing or collect.forward",
        "collect: {landing: landing}|-|2|only local files can be",
        "collect: {landing: landing}|missing.log|1|there is no such file",
        "collect: {landing: landing, listen: 4545}|a.log|2|a tier reads no logs",
        "collect: {forward: 'tier:0'}|a.log|2|collect.forward must be a port"
      })
  void refusesWhatCannotWork(String yaml, String log, int status, String message)
      throws IOException {
    settings("footfall.yaml", yaml);

    Shell.Result result = shell.footfall("collect", "--once", log);

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.err().lines()).singleElement().asString().contains(message);
  }

  /** Imports what has landed, and then the logs themselves, which must add nothing. */
  private void assertEachLineOnce(Map<String, BusyLog> logs) throws IOException {
    assertThat(shell.footfall("import").succeeded()).containsPattern("pending +0\n");
    StringBuilder expected = new StringBuilder("server,hits,paths,rejects\n");
    logs.forEach(
        (server, log) -> expected.append("%s,%d,%<d,0\n".formatted(server, log.written() + 1)));
    assertThat(shell.footfall("sql", "--format", "csv", BusyLog.COUNTS).succeeded())
        .isEqualToNormalizingNewlines(expected);
    List<String> byHand = new ArrayList<>(List.of("import"));
    byHand.addAll(logs.keySet());
    assertThat(shell.footfall(byHand.toArray(String[]::new)).succeeded())
        .containsPattern("Lines read +([\\d,]+)\n +hits +0\n(?s:.*)already imported +\\1\n");
  }

  private void awaitLanded(BusyLog log) {
    for (String last : log.lastOfEachFile()) {
      Background.await(last + "to land", () -> hasLanded(last));
    }
  }

  private boolean hasLanded(String text) throws IOException {
    return shell.run(List.of("grep", "-rqF", "--", text, "landing")).status() == 0;
  }

  private Background collect(String settings) throws IOException {
    return start(List.of(Shell.FOOTFALL, "collect", "--config", settings))
        .awaitOutput(", and delivering to ");
  }

  private Background start(List<String> command) throws IOException {
    Background process = new Background(shell, command);
    running.add(process);
    return process;
  }

  private BusyLog busyLog(String server) throws IOException {
    BusyLog log = new BusyLog(folder.resolve(server));
    running.add(log);
    return log;
  }

  private void settings(String file, String... lines) throws IOException {
    Files.write(folder.resolve(file), List.of(lines));
  }

  private static String input(String server) {
    return "inputs: [{path: '%s/access.log*', server: %<s}]".formatted(server);
  }
}
