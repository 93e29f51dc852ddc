package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fault is a file of a sound warehouse, put where it does not belong. */
class CheckTest extends SandboxTestBase {
  private static final String NEXT_DAY =
      Sandbox.line("192.0.2.2", "11/Mar/2025:09:00:00 +0000", "/d", 200, "-", Sandbox.FIREFOX);

  @Test
  void passesOnGrownLogsWithRejectsAndAnUnendedLine() throws IOException {
    List<String> lines = Sandbox.randomLines(new Random(1), 600);
    box.take("a.log", String.join("", lines.subList(0, 300)));
    box.take("a.log", String.join("", lines), A.strip());

    assertThat(box.run("check").out())
        .containsPattern("ledger and lines +601 lines +ok")
        .containsPattern("hits and visitors +3 days +ok")
        .doesNotContain("MySQL", "Hive", "neither");
  }

  @Test
  void saysWhichLinesItCannotAccountFor() throws IOException {
    box.take("a.log", A, "\n", "# a comment\n", B);

    assertThat(box.run("check").out()).contains("neither hits nor rejects: 2.");
  }

  @Test
  void namesLinesThatAreStoredTwice() throws IOException {
    box.take("a.log", A, B, NEXT_DAY);
    replace(file("hits/day=2025-03-11"), file("hits/day=2025-03-10"));

    assertThat(failure())
        .containsPattern("hits 2025-03-11: lines of .*a.log stored twice: 2, from line 1 on")
        .contains("visitor_days 2025-03-11: sum of hits: 1 stored, 2 rows in hits")
        .doesNotContain("2025-03-10");
  }

  @Test
  void namesLinesBeyondTheLedger() throws IOException {
    box.take("a.log", A);
    box.take("a.log", A, B, "no log line\n");
    replace(box.data.resolve("ledger/ledger-2.json"), box.data.resolve("ledger/ledger-1.json"));

    assertThat(failure())
        .containsPattern("hits 2025-03-10: lines of .*a.log beyond the ledger: 1, from line 2 on")
        .containsPattern("rejects: lines of .*a.log beyond the ledger: 1, from line 3 on");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          visitor_days | hits + 1 AS hits             | visitor_days 2025-03-10: sum of hits: 4 stored, 3 rows in hits
          visitor_days | 7::BIGINT AS visitor_id      | sum of hits: 3 stored, 3 rows in hits; values of visitor_id that differ: 2
          visitor_days | 2 AS pageviews               | visitor_days 2025-03-10: sum of pageviews: 2 stored, 3 rows in pageviews
          visitor_days | 5 AS visits                  | visitor_days 2025-03-10: sum of visits: 5 stored, 1 rows in visits
          visits       | 1 AS pageviews               | visits 2025-03-10: sum of pageviews: 1 stored, 3 rows in pageviews
          stats_daily  | 9 AS hits                    | stats_daily 2025-03-10: sum of hits: 9 stored, 3 rows in hits
          stats_daily  | 0.5::DOUBLE AS bounce_rate   | stats_daily 2025-03-10: bounce_rate has other values as stored
          stats_pages  | upper(path) AS path          | stats_pages 2025-03-10: path has other values as stored
          """)
  void namesTheFigureThatDiffers(String table, String change, String finding) throws IOException {
    box.take("a.log", A, B, C, NEXT_DAY);
    Path altered = box.folder.resolve("altered.parquet");
    box.run(
        "sql",
        "COPY (SELECT * EXCLUDE (day) REPLACE (%s) FROM %s WHERE day = '2025-03-10') TO '%s'"
            .formatted(change, table, altered));
    replace(file(table + "/day=2025-03-10"), altered);

    assertThat(failure()).contains(finding, "Restore the data folder").doesNotContain("2025-03-11");
  }

  @Test
  void namesEachMissingOrDamagedFileAndChecksTheOtherMonths() throws IOException {
    box.take("a.log", A, NEXT_DAY, "no log line\n", NEXT_DAY.replace("Mar", "Apr"));
    Path missing = file("visits/day=2025-03-10");
    Path cut = file("hits/day=2025-03-11");
    Path scrambled = file("rejects");
    Path marks = box.data.resolve("ledger/marks-1.bin");
    Files.delete(missing);
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 100));
    byte[] content = Files.readAllBytes(scrambled);
    Arrays.fill(content, 4, 60, (byte) 0xff);
    Files.write(scrambled, content);
    Files.write(marks, new byte[1]);

    assertThat(failure())
        .containsPattern("files +4 differences")
        .contains(missing + " is missing", cut + " is damaged", scrambled + " is damaged")
        .contains(marks + " is cut short")
        .containsPattern("hits and visitors +1 day +not all checked");
  }

  @Test
  void namesADamagedLedger() throws IOException {
    box.take("a.log", A);
    Path ledger = Files.writeString(box.data.resolve("ledger/ledger-1.json"), "{\"sources\": [");

    assertThat(failure())
        .contains(ledger + " is damaged")
        .containsPattern("lines +not all checked");
  }

  @Test
  void refusesAFolderWithNoWarehouseAndAnExportWithNoDatabase() throws IOException {
    assertThat(box.attempt("check").err()).contains("holds no warehouse");
    box.take("a.log", A);

    Sandbox.Result export = box.attempt("export");
    assertThat(export.err()).contains("set mysql.url");
    assertThat(export.status()).isEqualTo(2);
  }

  private String failure() {
    Sandbox.Result result = box.attempt("check");
    assertThat(result.err()).isEmpty();
    assertThat(result.status()).as(result.out()).isEqualTo(1);
    return result.out();
  }

  private Path file(String folder) throws IOException {
    try (Stream<Path> paths = Files.walk(box.data.resolve("tables/" + folder))) {
      return paths.filter(Files::isRegularFile).findFirst().orElseThrow();
    }
  }

  private static void replace(Path file, Path other) throws IOException {
    Files.copy(other, file, StandardCopyOption.REPLACE_EXISTING);
  }
}
