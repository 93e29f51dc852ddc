package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.line.LineReader;
import io.footfall.statistics.Catalog;
import io.footfall.store.DataFolder;
import io.footfall.store.Snapshot;
import io.footfall.table.Hits;
import io.footfall.table.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RebuildTest extends SandboxTestBase {
  private static final String PIPED =
      "10/Mar/2025:10:03:00 +0000|192.0.2.1|GET /piped HTTP/1.1|200\n";
  private static final String PIPED_FORMAT =
      """
      formats:
        nginx:
          - |
            log_format piped '$time_local|$remote_addr|$request|$status';
      """;

  @Test
  void makesEveryTableAgainWithTheSameRows() throws IOException {
    box.take("a.log", String.join("", Sandbox.randomLines(new Random(3), 300)));
    List<String> rows = box.allRows();
    List<Path> files = tableFiles();

    box.run("rebuild");

    assertThat(box.allRows()).isEqualTo(rows);
    assertThat(tableFiles()).isNotEmpty().doesNotContainAnyElementsOf(files);
    box.run("check");
  }

  @Test
  void namesAFileThatACopyDamagedOrLeftOut() throws IOException {
    box.take("a.log", A);
    Path hits = new DataFolder(box.data).snapshot().files(Hits.TABLE, day -> true).get(0);
    byte[] bytes = Files.readAllBytes(hits);
    // A page header that has a type and sizes, and then ends.
    System.arraycopy(new byte[] {0x15, 0, 0x15, 0, 0x15, 0, 0}, 0, bytes, "PAR1".length(), 7);

    Files.write(hits, bytes);
    assertThat(box.attempt("rebuild").err()).contains(hits + ": it is damaged", "backup");
    Files.delete(hits);
    assertThat(box.attempt("rebuild").err()).contains(hits + " is missing", "footfall check");
  }

  @Test
  void appliesNewSettingsAndFormatsAsAFreshImportWould() throws IOException {
    String log = box.write("a.log", A, PIPED, "no log line\n", B);
    box.run("import", "--site", "example.com", log);
    String config = box.write("footfall.yaml", "timezone: Pacific/Kiritimati\n", PIPED_FORMAT);
    Sandbox fresh = new Sandbox(box.folder.resolve("fresh"));
    fresh.run("import", "--site", "example.com", "--config", config, log);

    assertThat(box.run("rebuild", "--config", config).out())
        .contains("Tried 2 rejects again, and got 1 hit and 1 reject.");

    assertThat(box.allRows()).isEqualTo(fresh.allRows());
    assertThat(box.rows("select line_number from hits where path = '/piped'")).containsExactly("2");
    assertThat(box.rows("select file, line_number from rejects")).containsExactly(log + ",3");
    assertThat(box.run("import", "--site", "example.com", log).count("hits")).isZero();
    box.run("check");

    box.run("undo", "1");
    assertThat(box.allRowsIfAny()).isEmpty();
  }

  @Test
  void theKeptStartOfALongLineStaysAReject() throws IOException {
    box.take("a.log", A, B.strip() + " " + "x".repeat(LineReader.LIMIT) + "\n");

    box.run("rebuild");

    assertThat(box.paths()).containsExactly("/a");
    assertThat(box.rows("select reason from rejects")).containsExactly("too_long");
  }

  @Test
  void aRejectIsReadAgainUnderItsW3cHeader() throws IOException {
    String log =
        box.write(
            "u_ex.log",
            """
            #Fields: date time c-ip cs-uri-stem sc-status
            2025-03-10 10:00:00 192.0.2.1 /a 200
            2025-03-10 10:00:01 192.0.2.1 /b OK
            #Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username \
            s-computername cs(User-Agent) cs(Referer) sc-status sc-substatus sc-win32-status time-taken
            2025-03-10 10:00:02 10.0.0.1 GET /like-iis - 80 - WEB1 Reader - 200 0 0 15
            #Fields:
            2025-03-10 10:00:03 10.0.0.1 GET /like-iis - 80 - WEB1 Reader - 200 0 0 15
            """,
            PIPED);
    String reasons = "select line_number, reason from rejects order by 1";
    box.run("import", log);
    assertThat(box.rows(reasons))
        .containsExactly("3,bad_status", "5,bad_header", "7,bad_header", "8,bad_header");

    box.run("rebuild");
    assertThat(box.rows(reasons))
        .containsExactly("3,bad_status", "5,bad_header", "7,bad_header", "8,bad_header");

    box.run("rebuild", "--config", box.write("footfall.yaml", PIPED_FORMAT));
    assertThat(box.paths()).containsExactly("/a", "/piped");
    assertThat(box.rows(reasons)).containsExactly("3,bad_status", "5,bad_header", "7,bad_header");
  }

  @Test
  void needsAWarehouse() {
    assertThat(box.attempt("rebuild").err()).hasLineCount(1).contains("holds no warehouse");
    assertThat(box.data).doesNotExist();
  }

  private List<Path> tableFiles() {
    Snapshot state = new DataFolder(box.data).snapshot();
    return Catalog.of(state).tables().stream()
        .filter(table -> !table.equals(Runs.TABLE))
        .flatMap(table -> state.files(table, day -> true).stream())
        .toList();
  }
}
