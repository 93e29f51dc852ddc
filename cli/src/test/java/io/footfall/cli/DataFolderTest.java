package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import io.footfall.store.DataFolder;
import io.footfall.store.Snapshot;
import io.footfall.table.Visits;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataFolderTest extends SandboxTestBase {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "with space",
        "it's",
        "a*b[1]?",
        "day=1999-01-01",
        "hour=7",
        "site=example.com",
        "100%25"
      })
  void mayHaveAnyName(String name) throws IOException {
    box.data = box.folder.resolve(name);
    box.take("access.log", A);
    assertThat(box.rows("select day, hour, pageviews from stats_hourly"))
        .containsExactly("2025-03-10,10,1");
  }

  @Test
  void makesItsOwnKeyOnceAndKeepsStrangersOut() throws IOException {
    box.environment.clear();
    box.take("a.log", A);
    box.take("b.log", B);

    assertThat(box.rows("select count(distinct visitor_id) from hits")).containsExactly("1");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(box.data)))
        .isEqualTo("rwx------");
  }

  @Test
  void anotherUserMayNotChangeIt() throws IOException {
    box.take("a.log", A);
    Path manifest = box.data.resolve("manifest.json");
    if (System.getProperty("user.name").equals("root")) {
      Files.setAttribute(manifest, "unix:uid", 65534);
    } else {
      // Only root can give a file away, so this borrows one of root's.
      Files.delete(manifest);
      Files.createSymbolicLink(manifest, Path.of("/"));
    }
    List<Path> before = MoreFiles.listFiles(box.data);

    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    try (ProgressBar progress =
        new ProgressBar(new Console(nowhere, nowhere, false, Map.of(), 1))) {
      assertThatThrownBy(() -> new DataFolder(box.data).begin(progress))
          .hasMessageContainingAll(
              "it belongs to " + Files.getOwner(manifest).getName(), "sudo -u");
    }
    assertThat(MoreFiles.listFiles(box.data)).hasSameElementsAs(before);
  }

  @Test
  void aNewDayLeavesTheFilesOfOtherDaysAlone() throws IOException {
    box.take("a.log", A);
    List<Path> before = new DataFolder(box.data).snapshot().files(Visits.TABLE, day -> true);

    box.take("b.log", B.replace("10/Mar", "11/Mar"));

    assertThat(new DataFolder(box.data).snapshot().files(Visits.TABLE, day -> true))
        .hasSize(2)
        .containsAll(before);
    assertThat(box.rows("select visits, visitors from stats_monthly")).containsExactly("2,1");
  }

  @Test
  void anEarlierStateStaysReadableAfterALaterCommit() throws IOException {
    box.take("a.log", A);
    Snapshot earlier = new DataFolder(box.data).snapshot();

    box.take("b.log", B);

    assertThat(earlier.files(Visits.TABLE, day -> true)).isNotEmpty().allMatch(Files::exists);
  }

  /** It died just before its manifest, or a backup was copied back over it. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRunThatTheManifestLacksIsSweptAndDoneAgain(boolean died) throws IOException {
    box.take("a.log", A);
    Path manifest = box.data.resolve("manifest.json");
    byte[] committed = Files.readAllBytes(manifest);
    box.take("b.log", B);
    Files.write(manifest, committed);
    if (died) {
      Files.createDirectory(box.data.resolve("work"));
    }
    assertThat(box.paths()).containsExactly("/a");

    box.take("b.log", B, C);

    assertThat(box.paths()).containsExactly("/a", "/b", "/c");
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    box.take("a.log", A);
    Path manifest = box.data.resolve("manifest.json");
    Files.writeString(
        manifest, Files.readString(manifest).replace("\"format\":1", "\"format\":99"));

    assertThat(box.attempt("sql", "select 1").err()).contains("format 99", "upgrade Footfall");
  }

  @Test
  void recordsTheStepsOfEachRun() throws IOException {
    box.take("a.log", A, B);
    assertThat(
            box.rows(
                "select step, engine, row_count from runs where table_name in ('hits', 'visits',"
                    + " 'stats_pages') order by step_number"))
        .containsExactly("clean,threads,2", "clickstream,threads,1", "statistics,DuckDB,2");
  }
}
