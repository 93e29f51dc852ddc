package io.footfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables do not depend on how a log was cut, packed, ordered or repeated. */
class OneAnswerTest extends SandboxTestBase {
  private static final List<String> PACKINGS = List.of("log", "gz", "bzip2", "xz", "zstd");

  /** A file's name, and what it holds when it comes. */
  private record Arrival(String name, String packing, String text) {}

  private static byte[] pack(String packing, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        packing.equals("log")
            ? bytes
            : new CompressorStreamFactory().createCompressorOutputStream(packing, bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void anyCutsOrderRepeatsPackingsAndGrowthGiveTheTablesOfOneImport(long seed) throws IOException {
    Random random = new Random(seed);
    List<String> lines = Sandbox.randomLines(random, 1500);
    box.take("whole.log", String.join("", lines));
    List<String> expected = box.allRows();

    box.data = box.folder.resolve("pieces");
    Collections.shuffle(lines, random);
    List<Arrival> arrivals = new ArrayList<>();
    for (int from = 0, to; from < lines.size(); from = to) {
      to = Math.min(lines.size(), from + 20 + random.nextInt(700));
      String text = String.join("", lines.subList(from, to));
      for (int step = 0; step < 2; step++) {
        String grownSoFar = text.substring(0, text.length() - random.nextInt(text.length() / 2));
        arrivals.add(new Arrival(from + ".live", "log", grownSoFar));
      }
      for (int copy = 0; copy < 2; copy++) {
        String packing = PACKINGS.get(random.nextInt(PACKINGS.size()));
        arrivals.add(new Arrival(from + "." + packing, packing, text));
      }
    }
    Collections.shuffle(arrivals, random);
    for (List<Arrival> run : Lists.partition(arrivals, 3 + random.nextInt(2))) {
      List<String> arguments = new ArrayList<>(List.of("import"));
      for (Arrival arrival : run) {
        arguments.add(box.write(arrival.name(), pack(arrival.packing(), arrival.text())));
      }
      box.threads = 1 + random.nextInt(4);
      box.run(arguments.toArray(String[]::new));
    }

    assertThat(expected).hasSizeGreaterThan(2000);
    assertThat(box.allRows()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "xz", "zstd"})
  void aPackedFileCutShortIsNamedAndAllMembersOfAWholeOneCount(String packing) throws IOException {
    List<String> lines = Sandbox.randomLines(new Random(1), 2000);
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (List<String> half : Lists.partition(lines, 1000)) {
      members.writeBytes(pack(packing, String.join("", half)));
    }
    byte[] whole = members.toByteArray();

    Sandbox.Result cut =
        box.attempt("import", box.write("packed", Arrays.copyOf(whole, whole.length * 3 / 4)));
    Sandbox.Result result = box.run("import", box.write("packed", whole));

    assertThat(cut.status()).isEqualTo(1);
    assertThat(cut.err()).contains("packed", "cut short");
    assertThat(result.count("hits") + result.count("rejected")).isEqualTo(2000);
  }

  @Test
  void linesOfManyDaysInNoOrderGiveTheSameTables() throws IOException {
    DateTimeFormatter format = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);
    List<String> lines = new ArrayList<>();
    for (int hour = 0; hour < 70 * 24; hour++) {
      String time = format.format(OffsetDateTime.parse("2025-01-01T00:00:00Z").plusHours(hour));
      lines.add(Sandbox.line("192.0.2." + hour % 7, time, "/" + hour, 200, "-", Sandbox.FIREFOX));
    }
    box.take("ordered.log", String.join("", lines));
    List<String> expected = box.allRows();

    box.data = box.folder.resolve("shuffled");
    Collections.shuffle(lines, new Random(1));
    box.take("shuffled.log", String.join("", lines));

    assertThat(expected).hasSizeGreaterThan(lines.size());
    assertThat(box.allRows()).isEqualTo(expected);
  }

  @Test
  void statisticsOfAFewDaysAtATimeAreThoseOfAllAtOnce() throws IOException {
    String log = Path.of(System.getProperty("footfall.home"), "examples/access.log").toString();
    box.run("import", log);
    List<String> expected = box.allRows();
    long files = filesOf("stats_pages");
    box.data = box.folder.resolve("divided");
    System.setProperty("footfall.statistics.bytes", "50000");
    try {
      box.run("import", log);
    } finally {
      System.clearProperty("footfall.statistics.bytes");
    }

    assertThat(filesOf("stats_pages")).as("a month's days came in parts").isGreaterThan(files);
    assertThat(box.allRows()).isEqualTo(expected);
  }

  private long filesOf(String table) throws IOException {
    try (Stream<Path> paths = Files.walk(box.data.resolve("tables/" + table))) {
      return paths.filter(Files::isRegularFile).count();
    }
  }

  @Test
  void standardInputIsKnownAgainAsAFile() throws IOException {
    InputStream original = System.in;
    System.setIn(new ByteArrayInputStream(pack("xz", A + B)));
    try {
      box.run("import", "-");
    } finally {
      System.setIn(original);
    }

    assertThat(box.take("access.log", A, B, C).count("hits")).isEqualTo(1);
    assertThat(box.paths()).containsExactly("/a", "/b", "/c");
  }
}
