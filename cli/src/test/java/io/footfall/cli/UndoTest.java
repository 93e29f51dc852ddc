package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.store.DataFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UndoTest extends SandboxTestBase {
  private static final String NEXT_MONTH = B.replace("10/Mar", "11/Apr");

  @Test
  void importsListsWhatEachRunTookFromEachLog() throws IOException {
    String log = box.write("access.log", A, "\n", "no log line\n", NEXT_MONTH);
    box.run("import", log);
    box.run("import", log);
    box.take("access.log", A, "\n", "no log line\n", NEXT_MONTH, C);
    box.run("undo", "2");

    assertThat(imports())
        .containsExactly(
            "number,time,lines,hits,rejects,days,first_day,last_day,undone,file",
            "1,4,2,1,2,2025-03-10,2025-04-11,false," + log,
            "2,1,1,0,1,2025-03-10,2025-03-10,true," + log);
  }

  @Test
  void manyImportsAreKeptInPagesOfWhichARunWritesOnlyTheLast() throws IOException {
    for (int i = 1; i <= 300; i++) {
      box.write("logs/%03d.log".formatted(i), Sandbox.view("10:00:00", "/" + i));
    }
    box.run("import", box.folder.resolve("logs").toString());
    Path firstPage = new DataFolder(box.data).snapshot().note("imports-0");
    box.take("more.log", A);
    assertThat(new DataFolder(box.data).snapshot().note("imports-0"))
        .isNotNull()
        .isEqualTo(firstPage);

    box.run("undo", "2-256", "257-300");

    assertThat(box.paths()).containsExactly("/1", "/a");
    assertThat(imports()).hasSize(1 + 100);
    assertThat(box.run("imports", "--all", "--format", "csv").out().lines())
        .hasSize(1 + 301)
        .filteredOn(row -> row.contains(",true,"))
        .hasSize(299);
  }

  @Test
  void leavesTheTablesOfTheOtherImportsAlsoAfterAnotherScan() throws IOException {
    List<String> lines = Sandbox.randomLines(new Random(5), 600);
    String logs = box.folder.resolve("logs").toString();
    for (int end = 200; end <= 600; end += 200) {
      box.write("logs/access.log", String.join("", lines.subList(0, end)));
      box.run("import", logs);
    }
    Sandbox without = new Sandbox(box.folder.resolve("without"));
    without.take(
        "a.log", String.join("", lines.subList(0, 200)), String.join("", lines.subList(400, 600)));

    box.run("undo", "2");
    box.write("logs/access.log.1.gz", Sandbox.gzip(String.join("", lines)));
    box.run("import", logs);
    box.run("rebuild");

    assertThat(box.allRows()).isEqualTo(without.allRows());
    box.run("check");
  }

  @Test
  void undoneLinesCountAsWithheldHoweverTheyComeAgain() throws IOException {
    box.take("access.log", A);
    box.take("access.log", A, B, C);
    box.run("undo", "2");

    List<Sandbox.Result> again =
        List.of(
            box.run("import", box.folder.resolve("access.log").toString()),
            box.take("beginning.log", A, B),
            box.take("access.log", A, B, C, NEXT_MONTH));

    assertThat(again.stream().map(result -> result.count("withheld"))).containsExactly(2L, 1L, 2L);
    assertThat(again.stream().map(result -> result.count("already imported"))).containsOnly(1L);
  }

  @Test
  void aCopyThatCatOrTailMadeOfAnUndoneLogStaysOutToo() throws IOException {
    List<String> lines = Sandbox.randomLines(new Random(9), 100);
    box.take("access.log", String.join("", lines));
    box.run("undo", "1");

    box.take("tail.log", String.join("", lines.subList(60, 100)));
    box.take("cat.log", A, String.join("", lines));

    assertThat(box.paths()).containsExactly("/a");
    box.run("check");
  }

  @Test
  void aDayAndAMonthWithNoHitLeftGoFromEveryTable() throws IOException {
    box.take("a.log", A);
    List<String> before = box.allRows();
    box.take("b.log", NEXT_MONTH, "no log line\n");

    assertThat(box.run("undo", "2").out()).isEqualTo("Took back 1 hit and 1 reject.\n");
    assertThat(box.allRows()).isEqualTo(before);

    box.run("undo", "1", "2");
    assertThat(box.allRowsIfAny()).isEmpty();
    box.run("check");
    box.run("run");
  }

  @Test
  void aLastLineThatGrewBelongsToTheImportThatReadItWhole() throws IOException {
    String common = "192.0.2.1 - - [10/Mar/2025:10:05:00 +0000] \"GET /tail HTTP/1.1\" 200 5";
    box.take("access.log", A, common);
    box.take("access.log", A, common, "12\n");

    box.run("undo", "1");

    assertThat(box.rows("select path, bytes from hits")).containsExactly("/tail,512");
  }

  @Test
  void refusesWhatIsNoImportAndChangesNothing() throws IOException {
    assertThat(box.attempt("undo", "1").err()).contains("holds no warehouse");
    box.take("a.log", A);
    Map<Path, Integer> before = box.dataFiles();

    for (String number : List.of("2", "0", "1-2", "3-1", "a.log", "99999999999")) {
      Sandbox.Result result = box.attempt("undo", "1", number);
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).hasLineCount(1).contains("footfall imports");
    }
    assertThat(box.attempt("undo").status()).isEqualTo(2);
    assertThat(box.dataFiles()).isEqualTo(before);
  }

  /** Without the times. */
  private List<String> imports() {
    return box.run("imports", "--format", "csv")
        .out()
        .replaceAll("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d,", "")
        .lines()
        .toList();
  }
}
