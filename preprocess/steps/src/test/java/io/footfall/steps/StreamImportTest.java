package io.footfall.steps;

import static io.footfall.steps.TestWarehouse.chunk;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.clean.LineAccount;
import io.footfall.collect.Chunk;
import io.footfall.collect.LandedFormat;
import io.footfall.enrich.Origin;
import io.footfall.store.Disk;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StreamImportTest {
  private static final List<String> LINE_ENDS = List.of("\n", "\n", "\r\n", "\r", "\n\n", "\n\0\0");
  private static final int LINE = hits("a", 0, 1).length();

  @TempDir Path folder;
  private TestWarehouse warehouse;

  @BeforeEach
  void open() throws IOException {
    warehouse = new TestWarehouse(folder.resolve("data"), folder.resolve("landing"));
  }

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheRowsOfAManualImportHoweverChunksAndFilesArrive(int seed) throws IOException {
    Random random = new Random(seed);
    String start = messyLog("shared", List.of(0, 1, 20, 300).get(seed % 4), random);
    Map<String, String> logs = new TreeMap<>();
    List<Chunk> chunks = new ArrayList<>();
    for (String server : List.of("web1", "web2")) {
      String log = start + messyLog(server, 5 + random.nextInt(300), random) + hit(server, 999);
      logs.put(server, log);
      chunks.addAll(cut(server, log, random));
      List<Chunk> resent = cut(server, log, random);
      chunks.addAll(resent.subList(random.nextInt(resent.size()), resent.size()));
    }
    Map<Chunk, Integer> arrival = new HashMap<>();
    int disorder = random.nextBoolean() ? 1 : 20_000;
    chunks.forEach(
        chunk -> arrival.put(chunk, (int) chunk.label().offset() + random.nextInt(disorder)));
    chunks.sort(Comparator.comparing(arrival::get));

    for (Chunk chunk : chunks) {
      warehouse.land(chunk);
      String server = chunk.label().server();
      String log = logs.get(server);
      switch (random.nextInt(10)) {
        case 0, 1 -> warehouse.importAll();
        case 2 -> warehouse.commit(new Landing(warehouse.landing));
        case 3 -> {
          int length = Math.min(log.length(), (int) chunk.label().offset() + random.nextInt(5000));
          warehouse.importAll(
              file(server, log.substring(0, log.indexOf('\n', length - 1) + 1), false));
        }
        default -> {}
      }
    }
    assertThat(warehouse.importAll().pending()).isZero();

    TestWarehouse byHand = new TestWarehouse(folder.resolve("by-hand"), folder.resolve("none"));
    LogFile[] files = {file("web1", logs.get("web1"), true), file("web2", logs.get("web2"), true)};
    long lines = byHand.importAll(files).read();
    assertThat(warehouse.rows()).isNotEmpty().isEqualTo(byHand.rows());
    assertThat(Landing.filesIn(warehouse.landing)).isEmpty();
    assertThat(warehouse.importAll(files)).isEqualTo(new LineAccount(0, 0, 0, lines, 0));
  }

  @Test
  void accountsForRepeatsAndForLinesThatWaitBehindAGap() throws IOException {
    String log = hits("a", 0, 10);
    warehouse.land(lines("a", log, 0, 3), lines("a", log, 2, 4), lines("a", log, 0, 3));
    Path late = warehouse.land(lines("a", log, 7, 10));

    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(4, 0, 0, 4, 3));
    assertThat(Landing.filesIn(warehouse.landing)).containsExactly(late);
    assertThat(warehouse.notices).singleElement().asString().contains("access.log on a wait");

    warehouse.land(lines("a", log, 4, 7));
    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(6, 0, 0, 0, 0));
  }

  @Test
  void goesOnWithoutItsHistoryWhetherOrNotTheFileCameByHand() throws IOException {
    String log = hits("a", 0, 900);
    warehouse.land(lines("a", log, 0, 300));
    warehouse.importAll();
    warehouse.importAll(file("a", hits("a", 0, 600), true));
    Disk.deleteTree(warehouse.landing.resolve("archive"));

    warehouse.land(lines("a", log, 300, 400));
    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(0, 0, 0, 100, 0));
    Disk.deleteTree(warehouse.landing.resolve("archive"));
    warehouse.land(lines("a", log, 400, 900));
    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(300, 0, 0, 200, 0));
  }

  @Test
  void waitsWhenAStreamGoesItsOwnWayAndTheArchiveLacksItsStart() throws IOException {
    String other = hits("a", 0, 1) + hits("b", 1, 3);
    warehouse.land(lines("a", hits("a", 0, 3), 0, 3), lines("b", other, 0, 1));
    warehouse.importAll();
    Path moved = Files.move(warehouse.landing.resolve("archive"), folder.resolve("moved"));
    warehouse.land(lines("b", other, 1, 3));

    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(0, 0, 0, 0, 2));
    Files.move(moved, warehouse.landing.resolve("archive"));
    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(3, 0, 0, 0, 0));
  }

  @Test
  void refusesAChunkWhoseRunningHashDoesNotFit() throws IOException {
    warehouse.land(lines("a", hits("a", 0, 2), 0, 2), lines("a", hits("b", 0, 4), 2, 4));

    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(2, 0, 0, 0, 2));
  }

  @Test
  void saysHowToLeaveOutALandedLogThatIsRefused() throws IOException {
    String edited = hits("a", 0, 10) + hits("a", 11, 300) + hits("a", 301, 400);
    warehouse.land(lines("a", hits("a", 0, 400), 0, 400));
    warehouse.importAll();
    Chunk.Label again =
        new Chunk.Label("again", 0, Chunk.FIRST_HASH, null, "a", "/logs/access.log");
    warehouse.land(new Chunk(again, edited.getBytes(UTF_8)));

    assertThatThrownBy(warehouse::importAll)
        .hasMessageContainingAll("Cannot count both", "out of collect.landing", "positions");
  }

  @Test
  void replacesALastLineThatGrows() throws IOException {
    String log = hits("a", 0, 1) + hit("a", 1) + " \"198.51.100.7\"\n";
    warehouse.land(chunk("a", log, 0, LINE), chunk("a", log, LINE, LINE + 30));
    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(1, 0, 0, 0, 1));
    warehouse.land(chunk("a", log, LINE, 2 * LINE - 1));
    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(1, 0, 0, 0, 0));
    warehouse.land(chunk("a", log, LINE, log.length()));
    warehouse.importAll();

    assertThat(warehouse.rows())
        .containsExactly("1 [a, /a/000, null]", "2 [a, /a/001, 198.51.100.7]");
  }

  @Test
  void joinsAVeryLongLineFromPiecesOfDifferentImports() throws IOException {
    String log = hits("a", 0, 1) + "x".repeat(5 * Chunk.LARGEST) + "\n" + hits("a", 1, 2);
    warehouse.land(chunk("a", log, 0, LINE));
    for (int from = LINE; from < log.length(); from += Chunk.LARGEST) {
      warehouse.land(chunk("a", log, from, Math.min(log.length(), from + Chunk.LARGEST)));
      warehouse.importAll();
    }

    assertThat(warehouse.rows())
        .containsExactly("1 [a, /a/000, null]", "2 [too_long]", "3 [a, /a/001, null]");
  }

  @Test
  void countsTheLinesBeforeAStreamsFirstHitOnceItHasOne() throws IOException {
    String log = "# a header\nnot a hit\n" + hits("a", 0, 1);
    warehouse.land(chunk("a", log, 0, log.length() - LINE));
    assertThat(warehouse.importAll()).isEqualTo(LineAccount.NONE);
    assertThat(warehouse.notices)
        .singleElement()
        .asString()
        .startsWith("Passed over /logs/")
        .endsWith("import " + warehouse.landing.resolve("archive") + " once.");

    warehouse.land(chunk("a", log, log.length() - LINE, log.length()));
    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(1, 1, 1, 0, 0));
  }

  @Test
  void usesACrashedSinksFileUpToItsTornRecordAndArchivesItADayLater() throws IOException {
    String log = hits("a", 0, 4);
    Path open =
        Files.move(
            warehouse.land(lines("a", log, 0, 2), lines("a", log, 2, 4)),
            warehouse.landing.resolve("x.landed.tmp"));
    byte[] whole = Files.readAllBytes(open);
    for (int length = whole.length / 2; length < whole.length; length++) {
      InputStream torn = new ByteArrayInputStream(whole, 0, length);
      assertThat(LandedFormat.read(torn).bytes()).hasSize(2 * LINE);
      assertThat(LandedFormat.read(torn)).isNull();
    }
    Files.write(open, Arrays.copyOf(whole, whole.length - 1));

    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(2, 0, 0, 0, 0));
    assertThat(open).exists();
    Files.setLastModifiedTime(open, FileTime.from(Instant.now().minus(Duration.ofHours(25))));
    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(0, 0, 0, 2, 0));
    assertThat(open).doesNotExist();
    assertThat(warehouse.notices).isEmpty();
  }

  @Test
  void namesADamagedFileAndLeavesItInPlace() throws IOException {
    String log = hits("a", 0, 4);
    Path file = warehouse.land(lines("a", log, 0, 2), lines("a", log, 2, 4));
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length - 20]++;
    Files.write(file, bytes);

    assertThat(warehouse.importAll()).isEqualTo(new LineAccount(2, 0, 0, 0, 0));
    assertThat(warehouse.notices).singleElement().asString().contains(file + " from its record 2");
    assertThat(file).exists();
  }

  @Test
  void recognisesLandedFilesThatAreNamedByHandAndMovesNone() throws IOException {
    String log = hits("a", 0, 4);
    Path second = Files.move(warehouse.land(lines("a", log, 2, 4)), folder.resolve("second"));
    Path first = Files.move(warehouse.land(lines("a", log, 0, 2)), folder.resolve("first"));

    assertThat(
            warehouse.commit(
                null,
                new LogFile(second, Origin.UNKNOWN, true),
                new LogFile(first, Origin.UNKNOWN, true)))
        .isEqualTo(new LineAccount(4, 0, 0, 0, 0));
    assertThat(List.of(first, second)).allMatch(Files::exists);
  }

  @Test
  void readsAndArchivesOnAnotherFileSystem() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("other.zip"), Map.of("create", "true"))) {
      TestWarehouse remote = new TestWarehouse(folder.resolve("data"), zip.getPath("/landing"));
      Path landed = remote.land(lines("a", hits("a", 0, 4), 0, 4));

      assertThat(remote.importAll().hits()).isEqualTo(4);
      assertThat(Files.exists(landed)).isFalse();
    }
  }

  private LogFile file(String server, String log, boolean named) throws IOException {
    Path path = Files.writeString(Files.createTempFile(folder, server, ".log"), log, ISO_8859_1);
    return new LogFile(path, new Origin(null, server), named);
  }

  private static Chunk lines(String server, String log, int from, int to) {
    return chunk(server, log, from * LINE, to * LINE);
  }

  /** Cuts after any CR or LF, even between the two, and sends the last line on its own. */
  private static List<Chunk> cut(String server, String log, Random random) {
    List<Chunk> chunks = new ArrayList<>();
    int odds = 20 + random.nextInt(100);
    int from = 0;
    for (int to = 1; to <= log.length(); to++) {
      boolean lineEnd = "\r\n".indexOf(log.charAt(to - 1)) >= 0;
      if (to == log.length() || (lineEnd && random.nextInt(from == 0 ? 2 : odds) == 0)) {
        chunks.add(chunk(server, log, from, to));
        from = to;
      }
    }
    return chunks;
  }

  private static String messyLog(String name, int lines, Random random) {
    StringBuilder log = new StringBuilder();
    for (int i = 0; i < lines; i++) {
      log.append(random.nextInt(30) == 0 ? new String("\uFEFF".getBytes(UTF_8), ISO_8859_1) : "")
          .append(i > 0 && random.nextInt(30) == 0 ? "not a hit" : hit(name, i))
          .append(LINE_ENDS.get(random.nextInt(LINE_ENDS.size())));
    }
    return log.toString();
  }

  private static String hits(String name, int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> hit(name, i) + "\n").collect(joining());
  }

  private static String hit(String name, int number) {
    return "192.0.2.1 - - [01/Mar/2025:10:00:00 +0000] \"GET /%s/%03d HTTP/1.1\" 200 5 \"-\" \"curl/8\""
        .formatted(name, number);
  }
}
