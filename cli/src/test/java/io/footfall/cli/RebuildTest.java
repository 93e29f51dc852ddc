package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.line.LineReader;
import io.footfall.statistics.Catalog;
import io.footfall.store.DataFolder;
import io.footfall.store.Snapshot;
import io.footfall.table.Runs;
import java.io.IOException;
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
    assertThat(box.allRows()).isEmpty();
  }

  @Test
  void theKeptStartOfALongLineStaysAReject() throws IOException {
    box.take("a.log", A, B.strip() + " " + "x".repeat(LineReader.LIMIT) + "\n");

    box.run("rebuild");

    assertThat(box.paths()).containsExactly("/a");
    assertThat(box.rows("select reason from rejects")).containsExactly("too_long");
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
