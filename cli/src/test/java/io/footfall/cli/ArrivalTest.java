package io.footfall.cli;

import static io.footfall.cli.Sandbox.view;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each line counts once, however its file comes again. */
class ArrivalTest extends SandboxTestBase {
  @Test
  void aFileThatComesAgainOrGrowsAddsOnlyNewLines() throws IOException {
    assertThat(box.take("access.log", A, B).count("hits")).isEqualTo(2);
    assertThat(box.take("access.log", A, B).count("already imported")).isEqualTo(2);

    Sandbox.Result grown = box.take("access.log", A, B, C);

    assertThat(grown.count("hits")).isEqualTo(1);
    assertThat(grown.count("Lines read")).isEqualTo(3);
    assertThat(box.paths()).containsExactly("/a", "/b", "/c");
  }

  @Test
  void renamedCompressedConvertedAndShorterCopiesAddNothing() throws IOException {
    box.take("access.log", A, B, C);
    box.write("old/access.log.1", A, B, C);
    box.write("old/access.log.2.gz", Sandbox.gzip(A + B + C));
    box.write("old/windows.log", "\uFEFF" + (A + B + C).replace("\n", " \r\n"));
    box.write("old/shorter.log", A, B);
    box.write("old/cut.log", A, B.substring(0, 50));

    Sandbox.Result again = box.run("import", box.folder.resolve("old").toString());

    assertThat(again.count("already imported")).isEqualTo(12);
    assertThat(again.count("pending")).isEqualTo(1);
    assertThat(box.paths()).containsExactly("/a", "/b", "/c");
  }

  @Test
  void aFileTruncatedAndRefilledCountsWhole() throws IOException {
    box.take("access.log", A);
    box.take("access.log", B, C);
    assertThat(box.paths()).containsExactly("/a", "/b", "/c");
  }

  @Test
  void theSameLineAppendedIsASecondHit() throws IOException {
    box.take("access.log", A);
    box.take("access.log", A, A);
    assertThat(box.paths()).containsExactly("/a", "/a");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 25, 50, 66, 68, 69, 72, 90})
  void halfALineCountsOnceWhenItIsWhole(int cut) throws IOException {
    box.take("access.log", A, B.substring(0, cut));
    box.take("access.log", A, B, C);

    assertThat(box.rows("select path, bytes, browser from hits order by 1"))
        .containsExactly("/a,512,Firefox", "/b,512,Firefox", "/c,512,Firefox");
    assertThat(box.rows("select (select count(*) from rejects), hits, pageviews from stats_daily"))
        .containsExactly("0,3,3");
  }

  @Test
  void aLastLineWithNoLineEndCounts() throws IOException {
    assertThat(box.take("access.log", A, B.strip()).count("hits")).isEqualTo(2);
    assertThat(box.take("access.log", A, B).count("hits")).isZero();
    assertThat(box.paths()).containsExactly("/a", "/b");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 300})
  void filesThatStartAlikeAndThenDifferCountWhole(int shared) throws IOException {
    box.take("web1.log", A.repeat(shared), B);
    box.take("web2.log", A.repeat(shared), C);
    assertThat(box.rows("select path, count(*) from hits group by 1 order by 1"))
        .containsExactly("/a," + 2 * shared, "/b,1", "/c,1");
  }

  @Test
  void aLateLineJoinsTwoVisits() throws IOException {
    box.take("web1.log", view("10:00:00", "/a"), view("10:50:00", "/c"));
    assertThat(box.rows("select visits from stats_monthly")).containsExactly("2");

    box.take("web2.log", view("10:25:00", "/b"));

    assertThat(box.rows("select duration_seconds, entry_path, exit_path from visits"))
        .containsExactly("3000,/a,/c");
    assertThat(box.rows("select visits from stats_monthly")).containsExactly("1");
  }

  @Test
  void aFolderMayHoldAnAgentsStateAlsoBehindALink() throws IOException {
    box.write("logs/access.log", A);
    box.write("logs/agent/channel/data/log-1", B);
    String config = box.write("footfall.yaml", "collect: {state: logs/agent}");
    Path link = Files.createSymbolicLink(box.folder.resolve("link"), box.folder.resolve("logs"));

    box.run("import", link.toString(), "--config", config);

    assertThat(box.paths()).containsExactly("/a");
  }

  @Test
  void aFolderMayHoldFilesThatAreNoAccessLogs() throws IOException {
    box.write("logs/access.log", A);
    box.write("logs/empty.log", "");
    box.write("logs/error.log", "2025/03/10 10:00:00 [error] 7#7: open() failed\n");

    Sandbox.Result result = box.run("import", box.folder + "/logs/*.log");

    assertThat(result.err()).contains("Passed over", "error.log").doesNotContain("empty.log");
    assertThat(box.paths()).containsExactly("/a");
  }
}
