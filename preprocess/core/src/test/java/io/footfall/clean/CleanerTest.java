package io.footfall.clean;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.gson.Gson;
import io.footfall.Bundled;
import io.footfall.Logs;
import io.footfall.Printable;
import io.footfall.Tables;
import io.footfall.batch.Batch;
import io.footfall.line.LineParser;
import io.footfall.line.LineReader;
import io.footfall.line.RejectReason;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CleanerTest {
  private static final String LINE = Logs.view(0, "/a", "-");

  /** A line of {@code lines.txt}, with the fields that it must give. */
  record Example(String line, Map<String, String> fields) {}

  static List<Example> examples() {
    List<String> rows =
        Bundled.text(CleanerTest.class, "lines.txt")
            .lines()
            .filter(row -> !row.isBlank() && !row.startsWith("#"))
            .toList();
    List<Example> examples = new ArrayList<>();
    for (int i = 0; i < rows.size(); i += 2) {
      examples.add(
          new Example(
              rows.get(i),
              Splitter.on(" | ")
                  .withKeyValueSeparator(Splitter.on(": ").limit(2))
                  .split(rows.get(i + 1).strip())));
    }
    return examples;
  }

  @ParameterizedTest
  @MethodSource("examples")
  void readsALine(Example example) throws IOException {
    Tables tables = Logs.clean("", example.line().getBytes(UTF_8)).tables();
    Map<String, Object> row =
        Iterables.getOnlyElement(
            Iterables.concat(tables.rows(Hits.TABLE), tables.rows(Rejects.TABLE)));
    Map<String, String> shown = new HashMap<>();
    row.forEach((name, value) -> shown.put(name, Printable.of(String.valueOf(value))));
    assertThat(shown).as(example.line()).containsAllEntriesOf(example.fields());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Mar 10 10:00:00 web1 nginx: ",
        "Mar  1 10:00:00.123456 web1 haproxy[812]: ",
        "<134>Mar 10 10:00:00 haproxy[812]: ",
        "<6>",
        "2025-03-10T11:00:00.123456+01:00 web1 caddy[7]: ",
        "<190>1 2025-03-10T10:00:00Z web1 nginx 12 - - ",
        "<190>1 2025-03-10T10:00:00Z web1 nginx - - [a b=\"c] \\\" d\"][e] \uFEFF",
        "2025-03-10T10:00:00.123456789Z stdout F ",
        "2025-03-10T10:00:00.123456789Z ",
        "web-1  | ",
        "web-1 | 2025-03-10T10:00:00.123456789Z ",
        "[pod/web-5d/nginx] "
      })
  void readsEachHitAlikeBehindAPrefix(String prefix) throws IOException {
    assertSameHits(line -> prefix + line);
  }

  @Test
  void readsEachHitAlikeFromDocker() throws IOException {
    assertSameHits(
        line ->
            "{\"log\":%s,\"stream\":\"stdout\",\"time\":\"2025-03-11T00:00:00.1Z\"}"
                .formatted(new Gson().toJson(line + "\r\n")));
  }

  private static void assertSameHits(UnaryOperator<String> wrap) throws IOException {
    String[] lines = examples().stream().map(Example::line).toArray(String[]::new);
    List<Map<String, Object>> plain = Logs.hits("", lines);
    List<Map<String, Object>> wrapped =
        Logs.hits("", Stream.of(lines).map(wrap).toArray(String[]::new));
    assertThat(wrapped).filteredOn(hit -> !plain.contains(hit)).isEmpty();
    assertThat(wrapped.size()).isEqualTo(plain.size()).isGreaterThan(70);
  }

  @Test
  void keepsEachKindOfRejectWithItsFileAndLine() throws IOException {
    List<String> lines = new ArrayList<>(examples().stream().map(Example::line).toList());
    lines.add("x".repeat(LineReader.LIMIT + 1));
    lines.addAll(List.of("#Fields: date time s-ip", "2025-03-10 10:00:00 10.0.0.9"));
    Tables tables = Logs.clean("", String.join("\n", lines).getBytes(UTF_8)).tables();

    assertThat(tables.show(Rejects.TABLE, "reason"))
        .hasSameElementsAs(Stream.of(RejectReason.values()).map(RejectReason::code).toList());
    for (Map<String, Object> reject : tables.rows(Rejects.TABLE)) {
      String line = lines.get(((Long) reject.get("line_number")).intValue() - 1);
      assertThat(reject)
          .containsEntry("file", "access.log")
          .containsEntry("line_text", line.substring(0, Math.min(line.length(), LineReader.LIMIT)));
    }
  }

  @Test
  void readsAnUntidyFileAsTheCleanOne() throws IOException {
    String untidy = "\uFEFF" + LINE + "  \r\n" + LINE + "\t\r\n\r\n \r\n# a comment\r\n";
    Logs.Cleaned cleaned = Logs.clean("", untidy.getBytes(UTF_8));
    assertThat(cleaned.tables().rows(Hits.TABLE)).isEqualTo(Logs.hits("", LINE, LINE));
    assertThat(
            List.of(
                cleaned.account().hits(), cleaned.account().skipped(), cleaned.account().read()))
        .containsExactly(2L, 3L, 5L);
  }

  /** Such a line may still be growing, so it waits if it has no line end. */
  @Test
  void knowsALineThatStopsEarly() {
    LineParser parser = new LineParser(Settings.defaults().formats());
    List<String> whole = new ArrayList<>();
    for (int length = 1; length <= LINE.length(); length++) {
      if (parser.parse(LINE.getBytes(UTF_8), 0, length) == null && !parser.fields().cutShort()) {
        whole.add(LINE.substring(LINE.indexOf("200"), length));
      }
    }
    assertThat(whole)
        .containsExactly(
            "200 5", "200 51", "200 512", "200 512 ", LINE.substring(LINE.indexOf("200")));
  }

  @Test
  void keepsLongPathsAndRawBytes() throws IOException {
    String longPath = "/" + "x".repeat(20_000);
    String log = Logs.view(0, longPath, "-") + "\n" + Logs.view(0, "/café", "-");
    assertThat(Logs.clean("", log.getBytes(ISO_8859_1)).tables().show(Hits.TABLE, "path"))
        .containsExactly(longPath, "/caf%E9");
  }

  @Test
  void rejectsALineThatAnotherInterruptsAnywhereAfterItsUser() throws IOException {
    String second = Logs.line("192.0.2.2", 1, "GET /b", 200, "-", Logs.FIREFOX);
    StringBuilder log = new StringBuilder();
    for (int cut = LINE.indexOf('[') + 1; cut <= LINE.length(); cut++) {
      log.append(LINE, 0, cut).append(second).append('\n');
    }
    Logs.Cleaned cleaned = Logs.clean("", log.toString().getBytes(UTF_8));
    assertThat(cleaned.tables().show(Hits.TABLE, "ip", "remote_user", "path")).isEmpty();
    assertThat(cleaned.account().rejected()).isEqualTo(log.toString().lines().count());
  }

  @Test
  void accountsForEveryLineOfMoreThanOneBatch() throws IOException {
    List<Integer> sizes = new ArrayList<>();
    String line = "::1 - - [10/Mar/2025:10:00:00 +0000] \"-\" 400 0\n";
    LineAccount account =
        Logs.clean(
            "", line.repeat(Batch.FULL_ROWS + 5).getBytes(UTF_8), batch -> sizes.add(batch.rows()));
    assertThat(sizes).containsExactly(Batch.FULL_ROWS, 5);
    assertThat(account.hits()).isEqualTo(account.read()).isEqualTo(Batch.FULL_ROWS + 5);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void accountsForMutatedLinesAndJudgesEachAlone(long seed) throws IOException {
    Random random = new Random(seed);
    List<Example> examples = examples();
    List<String> lines =
        new ArrayList<>(
            Stream.generate(() -> mutate(Logs.pick(random, examples).line(), random))
                .limit(5000)
                .toList());
    Logs.Cleaned forwards = cleanBytes(lines);
    assertThat(forwards.account().read()).isEqualTo(lines.size());
    assertThat(forwards.tables().rows(Hits.TABLE))
        .hasSizeGreaterThan(500)
        .hasSize((int) forwards.account().hits())
        .allSatisfy(
            hit ->
                assertThat(hit)
                    .extractingByKeys("site", "ip", "hit_time", "status", "bytes", "kind", "device")
                    .doesNotContainNull());
    assertThat(forwards.tables().rows(Rejects.TABLE)).hasSize((int) forwards.account().rejected());

    Collections.reverse(lines);
    List<Map<String, Object>> backwards = cleanBytes(lines).tables().rows(Hits.TABLE);
    Collections.reverse(backwards);
    backwards.forEach(hit -> hit.compute("line_number", (name, n) -> lines.size() + 1 - (Long) n));
    assertThat(backwards).isEqualTo(forwards.tables().rows(Hits.TABLE));
  }

  /** A read past either end of a line is then an exception, and not a neighbour's byte. */
  @Test
  void parsesWithinTheBoundsOfALine() {
    Random random = new Random(4);
    List<Example> examples = examples();
    LineParser parser = new LineParser(Settings.defaults().formats());
    for (int i = 0; i < 100_000; i++) {
      String line = mutate(Logs.pick(random, examples).line(), random);
      byte[] bytes = line.getBytes(ISO_8859_1);
      RejectReason alone = parser.parse(bytes, 0, bytes.length);
      byte[] embedded = ("\\," + line + "- \"]").getBytes(ISO_8859_1);
      assertThat(parser.parse(embedded, 2, 2 + bytes.length)).as(line).isEqualTo(alone);
    }
  }

  private static Logs.Cleaned cleanBytes(List<String> lines) throws IOException {
    return Logs.clean("", (String.join("\n", lines) + "\n").getBytes(ISO_8859_1));
  }

  private static String mutate(String line, Random random) {
    String marks = " \"\\[]-,:/?%;.&=#x0\t\0\377\303";
    StringBuilder text = new StringBuilder(line);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(at);
        case 1 -> text.insert(at, line.substring(random.nextInt(line.length())));
        case 2, 3 -> text.delete(at, at + 1 + random.nextInt(12));
        default -> text.insert(at, marks.charAt(random.nextInt(marks.length())));
      }
    }
    return text.toString();
  }
}
