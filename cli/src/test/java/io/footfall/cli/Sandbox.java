package io.footfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.statistics.Catalog;
import io.footfall.table.Runs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** A folder of logs with a data folder in it, and the commands that a user would run there. */
final class Sandbox {
  static final String FIREFOX =
      "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";

  record Result(int status, String out, String err) {
    /** A count of the summary's line account. */
    long count(String label) {
      Matcher line = Pattern.compile("(?m)^ *" + label + " +([\\d,]+)").matcher(out);
      assertThat(line.find()).as(out + err).isTrue();
      return Long.parseLong(line.group(1).replace(",", ""));
    }
  }

  final Path folder;
  final Map<String, String> environment =
      new HashMap<>(Map.of("FOOTFALL_KEY", "one key for every test"));
  Path data;
  int threads = 2;

  Sandbox(Path folder) {
    this.folder = folder;
    this.data = folder.resolve("data");
  }

  /** A view by one visitor on 10 March 2025, with its line end. */
  static String view(String clock, String path) {
    return line("192.0.2.1", "10/Mar/2025:" + clock + " +0000", path, 200, "-", FIREFOX);
  }

  static String line(
      String client, String time, String path, int status, String referrer, String agent) {
    return "%s - - [%s] \"GET %s HTTP/1.1\" %d 512 \"%s\" \"%s\"\n"
        .formatted(client, time, path, status, referrer, agent);
  }

  /** The setting under which detail before the middle of March 2025 expires, whatever today is. */
  static String keepSinceMidMarch() {
    long days = ChronoUnit.DAYS.between(LocalDate.of(2025, 3, 15), LocalDate.now(ZoneOffset.UTC));
    return "privacy: {keep_days: " + days + "}\n";
  }

  /** Lines of a few visitors over the turn of a month, with ties, bots, errors and rejects. */
  static List<String> randomLines(Random random, int count) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);
    List<String> referrers =
        List.of(
            "-",
            "https://example.com/p1",
            "https://www.google.com/search?q=a+b",
            "https://example.org/x");
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      OffsetDateTime time =
          OffsetDateTime.parse("2025-03-31T20:00:00Z")
              .plusMinutes(10L * random.nextInt(50))
              .withOffsetSameInstant(ZoneOffset.ofHours(random.nextInt(5) - 2));
      String path =
          "/p"
              + random.nextInt(9)
              + List.of("", "", ".css", "/feed").get(random.nextInt(4))
              + "?n="
              + i;
      lines.add(
          random.nextInt(50) == 0
              ? "no log line " + i + "\n"
              : line(
                  "192.0.2." + random.nextInt(20),
                  format.format(time),
                  path,
                  random.nextInt(9) == 0 ? 404 : 200,
                  referrers.get(random.nextInt(4)),
                  random.nextInt(9) == 0 ? "curl/8.5.0" : FIREFOX));
    }
    return lines;
  }

  String write(String name, String... text) throws IOException {
    return write(name, String.join("", text).getBytes(UTF_8));
  }

  String write(String name, byte[] content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content).toString();
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  Result attempt(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Console console =
        new Console(new PrintWriter(out), new PrintWriter(err), false, environment, threads);
    int status =
        Footfall.execute(
            console,
            Stream.concat(Stream.of(arguments), Stream.of("--data", data.toString()))
                .toArray(String[]::new));
    return new Result(status, out.toString(), err.toString());
  }

  Result run(String... arguments) {
    Result result = attempt(arguments);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  /** Writes a log and imports it. */
  Result take(String name, String... text) throws IOException {
    return run("import", write(name, text));
  }

  /** The rows of a query as CSV, without the header. */
  List<String> rows(String query) {
    return run("sql", query, "--format", "csv").out().lines().skip(1).toList();
  }

  List<String> paths() {
    return rows("select path from hits order by hit_time, path");
  }

  /** The rows to compare two warehouses by. There must be some, since two empty ones are equal. */
  List<String> allRows() {
    List<String> rows = allRowsIfAny();
    assertThat(rows).as("rows in %s", data).isNotEmpty();
    return rows;
  }

  /** Every row of every table, without the columns that say how the lines arrived. */
  List<String> allRowsIfAny() {
    return rows(
        new Catalog(Map.of())
            .tables().stream()
                .filter(table -> !table.equals(Runs.TABLE))
                .map(
                    table ->
                        "select '%1$s' || t::string from (select columns(lambda c: c not in ('source_id', 'line_number', 'file')) from %1$s) t"
                            .formatted(table.name()))
                .collect(joining(" union all ", "", " order by 1")));
  }

  /** Each file and folder of the data folder, with a hash of its content. */
  Map<Path, Integer> dataFiles() throws IOException {
    Map<Path, Integer> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(data)) {
      for (Path path : paths.toList()) {
        files.put(path, Files.isDirectory(path) ? 0 : Arrays.hashCode(Files.readAllBytes(path)));
      }
    }
    return files;
  }
}
