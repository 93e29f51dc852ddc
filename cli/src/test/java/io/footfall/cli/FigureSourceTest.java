package io.footfall.cli;

import static io.footfall.cli.Sandbox.FIREFOX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.figures.FigureSource;
import io.footfall.figures.Figures;
import io.footfall.figures.Options;
import io.footfall.figures.Panel;
import io.footfall.figures.Selection;
import io.footfall.figures.WarehouseSource;
import io.footfall.store.DataFolder;
import io.footfall.store.Disk;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FigureSourceTest extends SandboxTestBase {
  @Test
  void eachReaderKeepsItsCommitAndTheNextGetsTheLatest() throws Exception {
    try (WarehouseSource source = Shown.sourceOf(box)) {
      Shown all = Shown.all(source);
      FigureSource.State empty = source.state();
      assertThat(empty.lastDay()).isNull();
      assertThat(all.rows("pages")).isEmpty();

      box.take("first.log", A);
      source.awaitLoaded();
      try (Figures earlier = source.open(all.selection())) {
        box.take("second.log", B, on("11", "198.51.100.7", "/other"));
        assertThat(source.state().version()).isNotIn(empty.version(), earlier.version());
        assertThat(source.state().lastDay()).hasToString("2025-03-11");
        assertThat(earlier.panel("pages", Options.DEFAULT).rows()).hasSize(1);
      }
      source.awaitLoaded();
      assertThat(all.with("device:desktop").rows("pages"))
          .containsExactly("/a|1|1m 00s", "/b|1|–", "/other|1|–");

      box.run("undo", "2");
      source.awaitLoaded();
      assertThat(all.with("device:desktop").rows("pages")).containsExactly("/a|1|–");
      assertThat(box.folder).isDirectoryContaining("glob:**/footfall-*");
    }
    assertThat(box.folder).isDirectoryNotContaining("glob:**/footfall-*");
  }

  @Test
  void aStrayLineFarAheadIsNotTheLastDay() throws Exception {
    box.take("stray.log", on("10", "198.51.100.7", "/b").replace("/2025:", "/2099:"));
    try (WarehouseSource source = Shown.sourceOf(box)) {
      assertThat(source.state().lastDay()).hasToString("2099-03-10");
      box.take("access.log", A);
      assertThat(source.state().lastDay()).hasToString("2025-03-10");
    }
  }

  @Test
  void manyReadersWithDifferentFiltersGetTheirOwnFigures() throws Exception {
    box.take("access.log", A, B, C);
    ExecutorService threads = Executors.newFixedThreadPool(20);
    try (WarehouseSource source = new WarehouseSource(new DataFolder(box.data), box.folder)) {
      List<String> pages =
          IntStream.range(0, 30).mapToObj(i -> List.of("/a", "/b", "/c").get(i % 3)).toList();
      List<Future<List<String>>> answers =
          pages.stream()
              .map(
                  page ->
                      threads.submit(() -> Shown.all(source).with("page:" + page).rows("pages")))
              .toList();
      for (int i = 0; i < pages.size(); i++) {
        assertThat(answers.get(i).get())
            .singleElement()
            .asString()
            .startsWith(pages.get(i) + "|1|");
      }

      try (Figures figures = source.open(new Selection(null, null))) {
        figures.cancel();
        assertThatThrownBy(() -> figures.panel("pages", Options.DEFAULT))
            .isInstanceOf(SQLException.class);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void detailThatDoesNotFitTheCopyIsReadFromTheFiles() throws Exception {
    box.take("access.log", on("09", "198.51.100.7", "/old"), A);
    try (WarehouseSource source = new WarehouseSource(new DataFolder(box.data), box.folder, 1)) {
      source.awaitLoaded();
      Shown desktop = Shown.all(source).with("device:desktop");
      assertThat(desktop.rows("pages")).containsExactly("/a|1|–", "/old|1|–");
      assertThat(desktop.rows("statuses")).containsExactly("200 OK|2|1.0 kB");

      Disk.deleteTree(box.data.resolve("tables"));

      assertThat(desktop.during("2025-03-10", "2025-03-10").rows("pages"))
          .containsExactly("/a|1|–");
      assertThatThrownBy(() -> desktop.rows("pages")).isInstanceOf(SQLException.class);
    }
  }

  @Test
  void anErasedClientLeavesTheServersCopy() throws Exception {
    box.take("access.log", A, on("10", "198.51.100.7", "/b"));
    try (WarehouseSource source = Shown.sourceOf(box)) {
      assertThat(copyHolds("198.51.100.7")).isTrue();

      box.run("erase", "198.51.100.7");
      source.awaitLoaded();

      assertThat(copyHolds("192.0.2.1")).isTrue();
      assertThat(copyHolds("198.51.100.7")).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mask_ip: true", "keep_days: 1"})
  void anAddressThatARebuildDestroysLeavesTheServersCopy(String privacy) throws Exception {
    box.take("access.log", on("10", "198.51.100.7", "/b"));
    try (WarehouseSource source = Shown.sourceOf(box)) {
      assertThat(copyHolds("198.51.100.7")).isTrue();

      box.run("rebuild", "--config", box.write("footfall.yaml", "privacy: {" + privacy + "}"));
      source.awaitLoaded();

      assertThat(copyHolds("198.51.100.7")).isFalse();
    }
  }

  @Test
  void aDeletedWarehouseLeavesTheServersCopy() throws Exception {
    box.take("access.log", on("10", "198.51.100.7", "/b"));
    try (WarehouseSource source = Shown.sourceOf(box)) {
      Disk.deleteTree(box.data);
      source.awaitLoaded();

      assertThat(copyHolds("198.51.100.7")).isFalse();
    }
  }

  @Test
  void daysWithoutDetailAreNeverPassedOffAsFiltered() throws Exception {
    box.take("access.log", on("10", "192.0.2.1", "/a"), on("20", "192.0.2.1", "/a"));
    String expiry = Sandbox.keepSinceMidMarch();
    box.run("rebuild", "--config", box.write("footfall.yaml", expiry));
    box.run("rebuild", "--config", box.write("footfall.yaml", expiry, "goals: {Seen: /a}"));

    try (WarehouseSource source = Shown.sourceOf(box)) {
      Shown all = Shown.all(source);
      assertThat(all.rows("pages")).containsExactly("/a|2|–");
      assertThat(all.with("weekday:1").rows("pages")).containsExactly("/a|1|–");
      for (String id : List.of("clients", "visits", "goals")) {
        assertThat(all.panel(id).note()).as(id).contains("leaves out", "expired");
      }
      assertThat(all.panel("funnels").unavailable()).startsWith("No funnel is set");

      for (String id : Shown.panelIds()) {
        assertThat(all.with("page:/a").panel(id).unavailable())
            .contains("up to 2025-03-10 has expired");
      }
      Panel later =
          all.during("2025-03-16", "2025-03-25")
              .with("page:/a")
              .panel("headline", Options.DEFAULT.withCompare(true));
      assertThat(later.rows().get(0).texts()).containsExactly("Visitors", "1", "", "");
      assertThat(later.note()).contains("no comparison");
    }
    Sandbox.Result refused = box.attempt("report", "--filter", "page:/a");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("choose later days");
  }

  @Test
  void everyViewShowsTheDayAndHourOfTheWarehousesZone() throws Exception {
    String log =
        box.write(
            "access.log",
            Sandbox.line(
                "192.0.2.1",
                "11/Mar/2025:04:00:00 +0545",
                "/a",
                200,
                "https://example.org/",
                FIREFOX),
            Sandbox.line("192.0.2.1", "10/Mar/2025:15:20:00 -0700", "/b", 200, "-", FIREFOX),
            Sandbox.line("192.0.2.1", "10/Mar/2025:22:21:00 +0000", "/c", 500, "-", FIREFOX));
    String settings = "{timezone: Asia/Shanghai, visits: {visitor: user}, goals: {B: /b}}";
    box.run("import", log, "--config", box.write("footfall.yaml", settings));

    try (WarehouseSource source = Shown.sourceOf(box)) {
      assertThat(Shown.all(source).rows("trend")).containsExactly("2025-03-11 06:00|1|1|2");
      Shown day = Shown.all(source).during("2025-03-11", "2025-03-11");
      for (Shown shown : List.of(day, day.with("hour:6", "weekday:2", "start_hour:6"))) {
        assertThat(shown.headline()).startsWith("1 1 2 0.0% 5m 00s");
        assertThat(shown.rows("trend")).contains("2025-03-11 06:00|1|1|2");
        assertThat(shown.rows("new_returning")).containsExactly("2025-03-11|1|0");
        assertThat(shown.rows("weekday_hours")).contains("Tuesday|06:00|2");
        assertThat(shown.rows("pages")).containsExactly("/a|1|5m 00s", "/b|1|–");
        assertThat(shown.rows("hourly_referrers")).containsExactly("06:00|example.org|1");
        assertThat(shown.rows("goals")).containsExactly("B|1|1|100.0%");
        assertThat(shown.rows("paths")).contains("After|/a|/b|1");
        assertThat(shown.rows("cohorts")).containsExactly("2025-03-10|1|0|1|100.0%");
        assertThat(shown.rows("errors_trend")).contains("2025-03-11 06:00|0|1");
        assertThat(shown.rows("visits").get(0)).startsWith("2025-03-11 06:15:00|");
        assertThat(shown.rows("clickstream")).endsWith("2025-03-11 06:20:00|2|/b|–");
      }
      assertThat(day.panel("cohorts").note()).as("with a user id, no estimate").isNull();
    }
  }

  private static String on(String day, String client, String path) {
    return Sandbox.line(client, day + "/Mar/2025:10:00:00 +0000", path, 200, "-", FIREFOX);
  }

  private boolean copyHolds(String text) throws IOException {
    try (Stream<Path> files = Files.walk(box.folder)) {
      Path copy = files.filter(file -> file.endsWith("tables.duckdb")).findAny().orElseThrow();
      return Files.readString(copy, StandardCharsets.ISO_8859_1).contains(text);
    }
  }
}
