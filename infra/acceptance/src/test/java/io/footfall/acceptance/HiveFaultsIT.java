package io.footfall.acceptance;

import static io.footfall.acceptance.HiveWarehouse.line;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB computes the statistics here wherever Hive need not, since that takes far less time. */
class HiveFaultsIT {
  @RegisterExtension static final Stack STACK = new Stack("hive");

  private static final String QUIET_DAYS =
      "-- @column n INT\nSELECT day, count(*) AS n FROM hits GROUP BY day HAVING count(*) < 2";
  private static final String DAILY = "select day, hits from DB.stats_daily";

  @TempDir Path folder;
  private HiveWarehouse warehouse;

  @BeforeEach
  void importTwoDays(TestInfo test) throws IOException {
    String database = test.getTestMethod().orElseThrow().getName().toLowerCase(Locale.ROOT);
    warehouse = HiveWarehouse.in(folder, STACK, "data", database);
    warehouse.write("own/quiet_days.hql", QUIET_DAYS);
    warehouse.write("a.log", line("01/May/2026:10:00:00", "/") + line("02/May/2026:10:00:00", "/"));
    warehouse.write("b.log", line("01/May/2026:11:00:00", "/") + line("03/May/2026:10:00:00", "/"));
    warehouse.onDuckDb("import", "a.log").succeeded();
  }

  @Test
  void catchesUpAfterAMissedAndAFailedPublication() throws IOException {
    Path removed = warehouse.write("own/removed.hql", QUIET_DAYS);
    warehouse.write("own/redeclared.hql", QUIET_DAYS);
    warehouse.onHive("import", "a.log").succeeded();
    Files.delete(removed);
    warehouse.write(
        "own/redeclared.hql", "-- @column word TEXT\nSELECT day, 'new' AS word FROM hits");
    warehouse.write("own/the_last.hql", QUIET_DAYS);
    warehouse.onDuckDb("import", "b.log").succeeded();

    assertThat(warehouse.seenInHive(DAILY)).containsExactly("2026-05-01,1", "2026-05-02,1");
    assertThat(warehouse.seenInHive("select day, hits from stats_daily where day = '2026-05-01'"))
        .as("footfall sql, while Hive is behind")
        .containsExactly("2026-05-01,2");

    Path obstacle = warehouse.write("data/hive/the_last", "");
    assertRefused(
        warehouse.onHive("import", "b.log"), "Cannot create the table the_last on Hive: ");
    Files.delete(obstacle);
    warehouse.onHive("import", "b.log").succeeded();

    assertThat(warehouse.seenInHive(DAILY))
        .containsExactly("2026-05-01,2", "2026-05-02,1", "2026-05-03,1");
    assertThat(warehouse.seenInHive("show partitions DB.quiet_days"))
        .containsExactly("day=2026-05-02", "day=2026-05-03");
    assertThat(warehouse.seenInHive("select word from DB.redeclared"))
        .containsOnly("new")
        .hasSize(4);
    assertThat(warehouse.seenInHive("show tables")).contains("the_last").doesNotContain("removed");
    assertThat(folder.resolve("data/tables/removed"))
        .isDirectoryRecursivelyContaining("glob:**.parquet");
  }

  /** Only another version of Footfall has other views, so the test imitates what one left. */
  @Test
  void replacesATableByAViewAndAViewByATable() throws IOException {
    warehouse.onHive("import", "a.log").succeeded();
    String owned = "tblproperties ('footfall.folder' = 'file://%s/data')".formatted(folder);
    warehouse.seenInHive("drop view DB.stats_depths");
    warehouse.seenInHive("create external table DB.stats_depths (old int) " + owned);
    warehouse.seenInHive("drop table DB.quiet_days");
    warehouse.seenInHive("create view DB.quiet_days " + owned + " as select 1 as old");
    // The last entries are those of a change from view to table that failed near its end.
    warehouse.seenInHive(
        """
        alter table DB.`_footfall` set tblproperties (
          'footfall.published.stats_depths.view' = '',
          'footfall.published.stats_depths.decl' = 'declaration=old',
          'footfall.published.quiet_days.decl' = '',
          'footfall.published.quiet_days.2026' = '',
          'footfall.published.quiet_days.view' = 'view=old',
          'footfall.published.stats_daily.decl' = 'declaration=?',
          'footfall.published.stats_daily.view' = 'view=?')
        """);

    warehouse.onHive("import", "a.log").succeeded();

    assertThat(warehouse.seenInHive("show views"))
        .contains("stats_depths")
        .doesNotContain("quiet_days");
    assertThat(warehouse.seenInHive("show partitions DB.quiet_days"))
        .containsExactly("day=2026-05-01", "day=2026-05-02");
    assertThat(warehouse.seenInHive(DAILY)).containsExactly("2026-05-01,1", "2026-05-02,1");
  }

  @Test
  void leavesTheTablesOfOthersAlone() throws IOException {
    warehouse.seenInHive("create table pageviews (mine int)");
    String manifest = Files.readString(folder.resolve("data/manifest.json"));

    assertRefused(warehouse.onHive("import", "b.log"), "its table pageviews is not Footfall's");
    assertThat(folder.resolve("data/manifest.json")).hasContent(manifest);
  }

  @Test
  void refusesTheDatabaseOfAnotherDataFolder() throws IOException {
    warehouse.onHive("import", "a.log").succeeded();
    HiveWarehouse other = HiveWarehouse.in(folder, STACK, "other", warehouse.database());

    assertRefused(
        other.onHive("import", "b.log"), "belongs to the data folder file://" + folder + "/data;");
    assertThat(folder.resolve("other")).doesNotExist();

    warehouse.seenInHive("drop database " + warehouse.database() + " cascade");
    assertThat(warehouse.onDuckDb("sql", "select sum(bytes) from hits").succeeded())
        .contains("1024");
  }

  @Test
  void commitsNothingWhenAQueryFails() throws IOException {
    String manifest = Files.readString(folder.resolve("data/manifest.json"));
    warehouse.write(
        "own/broken.hql",
        "-- @column n INT\nSELECT day, 1 AS n FROM hits WHERE assert_true(bytes < 0) IS NULL");

    assertRefused(
        warehouse.onHive("import", "a.log"),
        "Cannot compute broken.hql on Hive; mend the file: ASSERT_TRUE(): assertion failed");
    assertThat(folder.resolve("data/manifest.json")).hasContent(manifest);
    assertRefused(
        warehouse.onHive("sql", "select missing from hits"), "column reference 'missing'");
    assertRefused(
        warehouse.onHive("sql", "from hits insert /* ' */ overwrite table hits select *"),
        "it would write files");
    assertThat(warehouse.onHive("sql", "select 'insert into' as text").succeeded())
        .contains("insert into");
  }

  @Test
  void logsInWithAPasswordAndUsesTheQueue() throws IOException {
    Path password = Stack.FOLDER.resolve("hive-password");
    String settings =
        warehouse.hive("user: guarded, password_file: " + password) + "hadoop: {queue: analytics}";
    HiveWarehouse mistaken =
        new HiveWarehouse(
            STACK, warehouse.shell().with("FOOTFALL_HIVE_PASSWORD", "not-this"), "data", "unused");

    assertThat(warehouse.with(settings, "sql", "set tez.queue.name").succeeded())
        .contains("tez.queue.name=analytics");
    Shell.Result refusal = mistaken.with(settings, "import", "b.log");
    assertRefused(refusal, "it refuses the user guarded");
    assertThat(refusal.err()).doesNotContain("not-this");
  }

  @Test
  void namesAServerThatIsDown() throws IOException {
    assertRefused(
        warehouse.with("hive: {url: \"jdbc:hive2://localhost:10009\"}", "import", "b.log"),
        "Cannot connect to Hive at jdbc:hive2://localhost:10009: Connection refused; start"
            + " HiveServer2");
  }

  private static void assertRefused(Shell.Result result, String words) {
    assertThat(result.err()).contains(words).hasLineCount(1).hasSizeLessThan(700);
    assertThat(result.status()).isEqualTo(1);
  }
}
