package io.footfall.acceptance;

import static io.footfall.acceptance.HiveWarehouse.line;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Undo, rebuild and erase, as far as they involve MySQL and MapReduce. */
class HistoryIT extends ExportFixture {
  private static final String CLIENTS = "SELECT day, ip, hits FROM stats_clients ORDER BY day, ip";
  private static final String LOG =
      by("198.51.100.1", "01", "/a")
          + by("198.51.100.10", "01", "/b")
          + by("198.51.100.1", "02", "/c");

  @Test
  void anEraseThatMySqlMissedIsFinishedByRepeatingIt() throws Exception {
    write("access.log", LOG);
    footfall("import", "access.log");
    footfall("export");
    assertThat(rows(CLIENTS)).hasSize(3);

    admin.close();
    SERVER.stop();
    try {
      assertThat(refusal("erase", "198.51.100.1")).contains("MySQL", "repeat the erase");
    } finally {
      SERVER.start();
      admin = SERVER.connect(name);
    }
    assertThat(rows(CLIENTS)).hasSize(3);

    footfall("erase", "198.51.100.1");

    assertThat(rows(CLIENTS)).containsExactly("2026-05-01 198.51.100.10 1");
    for (String table : rows("SHOW TABLES")) {
      assertThat(rows("SELECT * FROM " + table))
          .noneMatch(row -> row.matches("(?s).*198\\.51\\.100\\.1\\b.*"));
    }
    footfall("check");
  }

  @Test
  void mapReduceUndoesErasesAndRebuilds() throws IOException {
    write("footfall.yaml", "engine: mapreduce\n");
    write("logs.1", LOG + "198.51.100.1 no log line\nno log line\n");
    write("logs.2", by("198.51.100.2", "01", "/undone") + "undone too\n");
    footfall("import", "logs.1", "logs.2");

    assertThat(footfall("undo", "2")).contains("1 hit and 1 reject");
    assertThat(footfall("erase", "198.51.100.1")).contains("2 hits and 1 reject");
    write(
        "logs.3",
        by("198.51.100.1", "03", "/withheld") + by("198.51.100.3", "03", "/198.51.100.1"));
    footfall("import", "logs.1", "logs.2", "logs.3");
    footfall("rebuild");

    String query =
        "select path from hits union all select line_text from rejects union all select distinct"
            + " engine from runs where step = 'clean' order by 1";
    assertThat(footfall("sql", query, "--format", "csv").lines().skip(1))
        .containsExactly("/b", "/erased", "MapReduce", "no log line");
    footfall("check");
  }

  private static String by(String client, String day, String path) {
    return line(day + "/May/2026:10:00:00", path).replaceFirst("\\S+", client);
  }
}
