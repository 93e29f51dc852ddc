package io.footfall.acceptance;

import static io.footfall.acceptance.HiveWarehouse.line;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportIT extends ExportFixture {
  private static final List<String> ODD_TEXTS =
      List.of(
          "",
          " ",
          "a",
          "A",
          "a ",
          "á",
          "\\N",
          "NULL",
          "null",
          "tab\there",
          "two\nlines\r\n",
          "\\",
          "a\\'; --",
          "\"",
          "\0",
          "a\0b",
          "😀",
          "%41+",
          "?",
          "{d '2026'}",
          "\u001a",
          "=1");
  private static final List<Double> ODD_NUMBERS =
      List.of(0.1 + 0.2, 1 / 3.0, -1e22, Double.MAX_VALUE, Double.MIN_VALUE, -Double.MIN_NORMAL);

  @Test
  void aLateFileMovesOnlyItsDay() throws IOException, SQLException {
    assertThat(footfall("run", "first.log")).containsPattern("Exported \\d+ rows of 2 days");
    assertThat(rows(DAILY)).isEqualTo(FIRST_DAYS);
    // If the second day moved again, this mark would go.
    execute("UPDATE stats_pages SET stays = 77 WHERE day = '2026-05-02'");

    assertThat(footfall("run", "late.log")).contains(" of 1 day to MySQL");
    assertThat(rows(DAILY)).isEqualTo(CORRECTED_DAYS);
    assertThat(rows("SELECT path FROM stats_exit_pages ORDER BY day"))
        .containsExactly("/late", "/b");
    assertThat(rows("SELECT month, hits FROM stats_monthly")).containsExactly("2026-05 3");
    assertThat(rows("SELECT stays FROM stats_pages WHERE path = '/b'")).containsExactly("77");
    assertThat(footfall("export")).contains("is up to date");
    assertThat(
            footfall(
                "sql",
                "--format=csv",
                "select engine, row_count from runs where step = 'export'"
                    + " and table_name = 'visitor_days' order by row_count"))
        .isEqualTo("engine,row_count\nJDBC,1\nJDBC,2\n");
  }

  @Test
  void daysAndTablesThatNoLongerExistGo() throws IOException, SQLException {
    configure("visits: true");
    write(
        "own/quiet.hql",
        "-- @column n INT\nSELECT day, 1 AS n FROM hits GROUP BY day HAVING count(*) = 1");
    footfall("run", "first.log");
    footfall("run", "late.log");
    assertThat(rows("SELECT day FROM quiet")).containsExactly("2026-05-02");

    List<String> staying = new ArrayList<>(rows("SHOW TABLES"));
    staying.removeAll(List.of("quiet", "visits"));
    staying.add("my_copy");
    execute("CREATE TABLE my_copy LIKE visits; CREATE INDEX mine ON stats_daily (hits)");
    Files.delete(folder.resolve("own/quiet.hql"));
    configure("");
    write("next.log", line("03/May/2026:10:00:00", "/c"));
    assertThat(footfall("run", "next.log")).contains(" of 1 day ", "dropped quiet, visits.");
    assertThat(rows("SHOW TABLES")).containsExactlyInAnyOrderElementsOf(staying);
    assertThat(rows("SHOW INDEX FROM stats_daily WHERE key_name = 'mine'")).hasSize(1);
    footfall("check");
  }

  @Test
  void addsTablesColumnsAndViewsToAnOlderDatabase() throws IOException, SQLException {
    execute("REVOKE CREATE VIEW ON %1$s.* FROM %1$s".formatted(name));
    footfall("import", "first.log");
    Shell.Result withoutGrant = shell.footfall("export");
    withoutGrant.succeeded();
    assertThat(withoutGrant.err()).contains("GRANT CREATE VIEW");
    execute(
        """
        GRANT CREATE VIEW ON %1$s.* TO %1$s;
        DROP TABLE stats_paths; ALTER TABLE stats_devices DROP depth;
        CREATE VIEW calendar_days AS SELECT 7 AS mine\
        """
            .formatted(name));

    Shell.Result export = shell.footfall("export");

    export.succeeded();
    assertThat(export.err()).contains("its own calendar_days", "GRANT SHOW VIEW").hasLineCount(1);
    assertThat(rows("SELECT * FROM calendar_days")).containsExactly("7");
    assertThat(rows("SELECT sum(moves) FROM stats_paths")).containsExactly("4");
    assertThat(rows("SELECT depth, visits FROM stats_depths")).containsExactly("1 1", "1 1");
    assertThat(rows("SELECT new_visitors, returning_visitors FROM stats_new_visitors ORDER BY day"))
        .containsExactly("1 0", "0 1");

    execute("DROP VIEW calendar_days");
    assertThat(shell.footfall("export", "--all").err()).isEmpty();
    assertThat(rows("SELECT day, visitors FROM stats_cohorts")).containsExactly("2026-04-27 1");

    footfall("erase", "203.0.113.5");
    assertThat(rows("SELECT day FROM stats_paths UNION SELECT day FROM stats_cohorts")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc", "sqoop"})
  void oddValuesArriveUnchanged(String method) throws IOException, SQLException {
    configure("visits: true, method: " + method);
    // More long paths than one packet of the server takes, at a time that New York does not have.
    List<String> paths = new ArrayList<>(List.of("/" + "p".repeat(20_000)));
    IntStream.range(0, 18).forEach(i -> paths.add("/%02d".formatted(i) + "'x".repeat(523_000)));
    write(
        "odd.log",
        paths.stream().map(path -> line("08/Mar/2026:02:30:00", path)).collect(joining()));
    writeStatistic(
        "texts", "TEXT", ODD_TEXTS.stream().map(text -> "decode(unhex('" + hex(text) + "'))"));
    writeStatistic("numbers", "DOUBLE", ODD_NUMBERS.stream().map(number -> "'" + number + "'"));
    writeStatistic("wholes", "BIGINT", Stream.of("" + Long.MAX_VALUE, "" + Long.MIN_VALUE));
    writeStatistic("times", "TIMESTAMP", Stream.of("'2026-03-08 02:30:00.000001'"));
    writeStatistic("truths", "BOOLEAN", Stream.of("true", "false"));

    footfall("import", "odd.log");
    footfall("export");

    assertThat(rows("SELECT hex(`key`) FROM texts WHERE `key` IS NOT NULL"))
        .containsExactlyInAnyOrderElementsOf(ODD_TEXTS.stream().map(ExportIT::hex).toList());
    assertThat(rows("SELECT count(*) - 1, count(DISTINCT `key`), sum(`key` = 'a') FROM texts"))
        .containsExactly("%1$d %1$d 1".formatted(ODD_TEXTS.size()));
    assertThat(
            rows("SELECT `key` FROM numbers WHERE `key` IS NOT NULL").stream().map(Double::valueOf))
        .containsExactlyInAnyOrderElementsOf(ODD_NUMBERS);
    assertThat(rows("SELECT `key` FROM wholes"))
        .containsExactlyInAnyOrder("" + Long.MAX_VALUE, "" + Long.MIN_VALUE, "null");
    assertThat(rows("SELECT concat(`key`) FROM times"))
        .containsExactlyInAnyOrder("2026-03-08 02:30:00.000001", "null");
    assertThat(rows("SELECT `key` FROM truths")).containsExactlyInAnyOrder("1", "0", "null");
    assertThat(rows("SELECT concat(start_time) FROM visits"))
        .containsExactly("2026-03-08 02:30:00");
    assertThat(Set.copyOf(rows("SELECT path FROM stats_pages")).equals(Set.copyOf(paths))).isTrue();
    assertThat(footfall("check")).containsPattern("MySQL and warehouse .* ok");
    assertThat(folder.resolve("scratch")).isEmptyDirectory();
  }

  @Test
  void checkNamesWhatDiffersAndExportAllMendsIt() throws IOException, SQLException {
    fallBehind();
    assertThat(failedCheck())
        .contains("2026-05-01 is not exported yet", "Run footfall export.")
        .doesNotContain("difference", "2026-05-02");

    footfall("export");
    execute(
        """
        UPDATE stats_daily SET bytes = bytes + 1 WHERE day = '2026-05-02';
        UPDATE stats_pages SET path = '/b ' WHERE path = '/b';
        DELETE FROM visitor_days WHERE day = '2026-05-01';
        INSERT INTO stats_bots (day, hits) VALUES ('1999-01-01', 1);
        DROP TABLE stats_devices; ALTER TABLE stats_statuses DROP bytes;
        ALTER TABLE stats_paths CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci\
        """);
    assertThat(failedCheck())
        .contains(
            "4 differences",
            "stats_daily 2026-05-02: sum of bytes: 513 in MySQL, 512 in the warehouse",
            "stats_pages 2026-05-02: path has other values in MySQL than in the warehouse",
            "visitor_days 2026-05-01: rows: 0 in MySQL, 1 in the warehouse",
            "stats_bots 1999-01-01: rows: 1 in MySQL, 0 in the warehouse",
            "with other columns: stats_paths, stats_devices, stats_statuses",
            "Run footfall export --all.");

    footfall("export", "--all");
    footfall("check");
  }

  private String failedCheck() throws IOException {
    Shell.Result result = shell.footfall("check");
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(1);
    return result.out();
  }

  /** A statistic with the given values and a NULL, in a column whose name MySQL reserves. */
  private void writeStatistic(String table, String type, Stream<String> values) throws IOException {
    write(
        "own/" + table + ".hql",
        "-- @column key %s\nFROM (SELECT DISTINCT day FROM hits), (VALUES (NULL), (%s)) AS v(key)"
            .formatted(type, values.collect(joining("), ("))));
  }

  private static String hex(String text) {
    return HexFormat.of().withUpperCase().formatHex(text.getBytes(UTF_8));
  }
}
