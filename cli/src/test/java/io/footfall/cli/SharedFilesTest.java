package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.statistics.Statistic;
import io.footfall.store.DataFolder;
import io.footfall.store.TableFiles.Slice;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The older days of a month share a statistic's file. */
class SharedFilesTest extends SandboxTestBase {
  private static final LocalDate FIRST = LocalDate.parse("2025-02-20");
  private static final Table PAGES =
      Statistic.BUILT_IN.stream()
          .map(Statistic::table)
          .filter(table -> table.name().equals("stats_pages"))
          .findAny()
          .orElseThrow();

  @Test
  void eachMonthHasOneFileButForTheLastDays() throws IOException {
    box.take("a.log", days(0, 21));

    assertThat(new DataFolder(box.data).snapshot().files(PAGES, day -> true)).hasSize(4);
    assertThat(box.rows("select count(distinct day), sum(pageviews) from stats_pages"))
        .containsExactly("21,21");
    assertThat(box.rows("select path from stats_pages where day = '2025-03-03'"))
        .containsExactly("/day11");
    box.run("check");
  }

  @Test
  void aLateLineChangesItsDayAlone() throws IOException {
    box.take("a.log", days(0, 21));
    List<String> before = slices().stream().map(Slice::stamp).toList();
    box.take("late.log", view(3, "192.0.2.2", "/late"));

    assertThat(box.rows("select path from stats_pages where day = '2025-02-23' order by 1"))
        .containsExactly("/day3", "/late");
    assertThat(box.rows("select sum(pageviews) from stats_pages")).containsExactly("22");
    assertThat(slices().stream().filter(slice -> !before.contains(slice.stamp())).map(Slice::day))
        .containsExactly(FIRST.plusDays(3));
    assertThat(slices().get(3).shared()).isTrue();
  }

  @Test
  void stretchesInAnyOrderGiveTheTablesOfOneImport() throws IOException {
    Random random = new Random(5);
    List<String> logs = new ArrayList<>();
    for (int day = 0; day < 45; ) {
      int end = Math.min(45, day + 1 + random.nextInt(14));
      logs.add(days(day, end) + view(random.nextInt(end), "192.0.2.3", "/late" + day));
      day = end;
    }
    box.take("whole.log", String.join("", logs));
    List<String> whole = box.allRows();

    Collections.shuffle(logs, random);
    box.data = box.folder.resolve("pieces");
    for (int i = 0; i < logs.size(); i++) {
      box.take(i + ".log", logs.get(i));
    }
    assertThat(box.allRows()).isEqualTo(whole);
    assertThat(slices()).anyMatch(Slice::shared);
  }

  @Test
  void eraseReachesAFileThatExpiredDaysShare() throws Exception {
    String settings = box.write("s.yaml", "privacy: {keep_days: 1}");
    String log = box.write("a.log", days(0, 21), view(3, "192.0.2.1", "/who/198.51.100.7"));
    box.run("import", log, "--config", settings);
    List<Slice> before = slices();
    assertThat(Traces.of("198.51.100.7", box.data)).containsAnyElementsOf(before.get(3).files());

    box.run("erase", "198.51.100.7");

    assertThat(box.rows("select count(*), count(distinct day) from stats_pages"))
        .containsExactly("21,21");
    assertThat(before.get(3).shared()).isTrue();
    assertThat(before.get(3).files()).noneMatch(Files::exists);
    assertThat(Traces.of("198.51.100.7", box.data)).isEmpty();
  }

  private List<Slice> slices() {
    return new DataFolder(box.data).snapshot().slices(PAGES, day -> true);
  }

  private static String days(int from, int to) {
    StringBuilder log = new StringBuilder();
    for (int day = from; day < to; day++) {
      log.append(view(day, "192.0.2.1", "/day" + day));
    }
    return log.toString();
  }

  private static String view(int day, String client, String path) {
    String date = FIRST.plusDays(day).format(DateTimeFormatter.ofPattern("dd/MMM/yyyy", Locale.US));
    return Sandbox.line(client, date + ":10:00:00 +0000", path, 200, "-", Sandbox.FIREFOX);
  }
}
