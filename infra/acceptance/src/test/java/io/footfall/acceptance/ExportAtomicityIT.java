package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A row lock on the table that is exported last holds an export when most of its work is done. */
class ExportAtomicityIT extends ExportFixture {
  private static final String TOTALS =
      "SELECT commit_number, (SELECT sum(hits) FROM stats_hourly), (SELECT count(*) FROM"
          + " stats_pages) FROM footfall_export";
  private static final String OLD = "1 2 2 / 2";

  @Test
  void aReaderSeesTheOldOrTheNewAndASecondExportWaits() throws IOException, SQLException {
    fallBehind();
    try (Connection reader = transaction();
        Connection holder = holdVisitorDays()) {
      Process first = startExport("first.txt");
      awaitStatement("DELETE FROM `visitor_days`%");
      Process second = startExport("second.txt");
      awaitStatement("SELECT GET_LOCK(%, 1)");
      assertThat(view(reader)).isEqualTo(OLD);
      write("later.log", HiveWarehouse.line("02/May/2026:11:00:00", "/later"));
      footfall("import", "later.log");

      holder.rollback();
      assertThat(viewsUntilEnd(second, reader)).isSubsetOf(OLD, "2 3 3 / 3", "3 4 4 / 4");
      assertThat(first.onExit().join().exitValue()).isZero();
      assertThat(view(reader)).isEqualTo("3 4 4 / 4");
    }
    assertThat(folder.resolve("second.txt")).content().contains("Waiting for another export");
  }

  @Test
  void aChangedDeclarationArrivesWithTheOtherTables() throws IOException, SQLException {
    write("own/marks.hql", "-- @column n INT\nSELECT day, 1 AS n FROM hits");
    footfall("run", "first.log");
    write("own/marks.hql", "-- @column word TEXT\nSELECT day, 'new' AS word FROM hits");
    footfall("import", "late.log");
    try (Connection reader = transaction();
        Connection holder = holdVisitorDays()) {
      Process export = startExport("export.txt");
      awaitStatement("INSERT INTO `footfall_new_visitor_days`%");
      assertThat(view(reader)).isEqualTo(OLD);
      assertThat(rows("SELECT n FROM marks")).containsExactly("1", "1");

      holder.rollback();
      assertThat(viewsUntilEnd(export, reader)).isSubsetOf(OLD, "2 3 3 / 3");
      assertThat(view(reader)).isEqualTo("2 3 3 / 3");
    }
    assertThat(rows("SELECT word FROM marks")).containsExactly("new", "new", "new");
  }

  @Test
  void aLostConnectionPublishesNothingAndTheNextRunFinishes() throws IOException, SQLException {
    fallBehind();
    write("own/marks.hql", "-- @column n INT\nSELECT day, 1 AS n FROM hits");
    footfall("import", "late.log");
    try (Connection reader = transaction();
        Connection holder = holdVisitorDays()) {
      Process export = startExport("export.txt");
      execute("KILL " + awaitStatement("INSERT INTO `footfall_new_visitor_days`%"));
      assertThat(export.onExit().join().exitValue()).isEqualTo(1);
      assertThat(view(reader)).isEqualTo(OLD);
      holder.rollback();
    }
    assertThat(folder.resolve("export.txt"))
        .content()
        .contains("Cannot export to MySQL")
        .hasLineCount(1);

    footfall("export");
    assertThat(rows(DAILY)).isEqualTo(CORRECTED_DAYS);
    assertThat(rows("SHOW TABLES LIKE 'footfall%'"))
        .containsExactly("footfall_days", "footfall_export");
  }

  private Connection transaction() throws SQLException {
    Connection session = SERVER.connect(name);
    session.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    session.setAutoCommit(false);
    return session;
  }

  private Connection holdVisitorDays() throws SQLException {
    Connection session = transaction();
    rows(session, "SELECT * FROM visitor_days FOR UPDATE");
    return session;
  }

  /** Figures of the first and the last tables, from separate statements of one transaction. */
  private static String view(Connection reader) throws SQLException {
    rows(reader, "SELECT * FROM footfall_export");
    String view =
        rows(reader, TOTALS).get(0)
            + " / "
            + rows(reader, "SELECT sum(hits) FROM visitor_days").get(0);
    reader.commit();
    return view;
  }

  private static Set<String> viewsUntilEnd(Process export, Connection reader) throws SQLException {
    Set<String> views = new HashSet<>();
    do {
      views.add(view(reader));
    } while (export.isAlive());
    assertThat(export.exitValue()).isZero();
    return views;
  }
}
