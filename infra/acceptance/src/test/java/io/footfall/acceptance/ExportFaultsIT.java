package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportFaultsIT extends ExportFixture {
  @Test
  void namesEachFaultOfTheServerAndThenFinishes() throws IOException, SQLException {
    fallBehind();
    SERVER.stop();
    try {
      assertThat(refusal("run"))
          .contains("Cannot export to MySQL at 127.0.0.1:", "start the server");
      assertThat(folder.resolve("footfall-data/report.pdf")).exists();
      Shell.Result check = shell.footfall("check");
      assertThat(check.out()).contains("not checked", "Cannot check MySQL", "start the server");
      assertThat(check.status()).isEqualTo(1);
    } finally {
      SERVER.start();
      admin = SERVER.connect(name);
    }

    write("password", "not the password");
    assertThat(refusal("export")).contains("FOOTFALL_MYSQL_PASSWORD").doesNotContain("not the");
    shell = shell.with("FOOTFALL_MYSQL_PASSWORD", "plain");
    execute("ALTER USER %s IDENTIFIED BY 'plain'".formatted(name));

    execute("REVOKE INSERT ON %1$s.* FROM %1$s".formatted(name));
    assertThat(refusal("export")).contains("lacks a grant", "GRANT SELECT, INSERT");
    assertThat(rows(DAILY)).isEqualTo(FIRST_DAYS);
    assertThat(rows("SELECT day FROM stats_hourly")).hasSize(2);
    execute("GRANT INSERT ON %1$s.* TO %1$s; DROP DATABASE %1$s".formatted(name));
    assertThat(refusal("export")).contains("no such database", "CREATE DATABASE");
    execute("CREATE DATABASE %1$s; USE %1$s".formatted(name));

    footfall("export");
    assertThat(rows(DAILY)).isEqualTo(CORRECTED_DAYS);
  }

  @Test
  void givesUpOnASilentServerAndLosesNothing() throws IOException, SQLException {
    fallBehind();
    Path settings = folder.resolve("footfall.yaml");
    Files.writeString(
        settings, Files.readString(settings).replace("', user", "?socketTimeout=2000', user"));

    execute("LOCK TABLES stats_pages WRITE");
    assertThat(refusal("export")).contains("fallen silent", "socketTimeout in mysql.url");
    execute("UNLOCK TABLES");
    // Until the server ends the abandoned session, our dirty reads see its rows.
    String sessions = "SELECT id FROM information_schema.processlist WHERE user = '" + name + "'";
    Background.await("the session to end", () -> rows(sessions).isEmpty());
    assertThat(rows(DAILY)).isEqualTo(FIRST_DAYS);

    configure("");
    footfall("export");
    assertThat(rows(DAILY)).isEqualTo(CORRECTED_DAYS);
  }

  @Test
  void overwritesNothingThatIsNotItsOwn() throws IOException, SQLException {
    footfall("import", "first.log");
    shell.run(List.of("cp", "-a", "footfall-data", "backup")).succeeded();
    execute("CREATE TABLE stats_pages (mine INT); INSERT INTO stats_pages VALUES (7)");
    assertThat(refusal("export", "--replace")).contains("did not write (stats_pages); rename them");
    assertThat(rows("SELECT * FROM stats_pages")).containsExactly("7");
    execute("RENAME TABLE stats_pages TO my_pages");

    footfall("run", "late.log");
    assertThat(refusal("export", "--all", "--data=backup")).contains("holds commit 2", "--replace");
    assertThat(refusal("run", "late.log", "--data=other"))
        .contains("another warehouse", "--replace");
    execute("UPDATE footfall_export SET schema_version = 2");
    assertThat(refusal("export", "--replace")).contains("schema version 2", "upgrade Footfall");
    assertThat(rows(DAILY)).isEqualTo(CORRECTED_DAYS);

    execute("UPDATE footfall_export SET schema_version = 1");
    footfall("export", "--replace", "--data=other");
    assertThat(rows(DAILY)).containsExactly("2026-05-01 1");
  }

  @Test
  void aValueThatMySqlCannotStoreUndoesTheTablesBeforeIt() throws IOException, SQLException {
    write(
        "own/ratios.hql",
        "-- @column r DOUBLE\nSELECT day, 1 / (2 - count(*)) AS r FROM hits GROUP BY day");
    fallBehind();

    assertThat(refusal("export")).contains("r is Infinity on 2026-05-01", "ratios.hql");
    assertThat(rows(DAILY)).isEqualTo(FIRST_DAYS);
  }

  @Test
  void aFailedSqoopJobPublishesNothingAndNoneShowsThePassword() throws IOException, SQLException {
    fallBehind();
    configure("method: sqoop");
    // The export's own session leaves none for the job's task.
    execute("ALTER USER %s WITH MAX_USER_CONNECTIONS 1".formatted(name));
    assertThat(refusal("export"))
        .contains("Cannot export with Sqoop", "max_user_connections", ".log");
    assertThat(rows(DAILY)).isEqualTo(FIRST_DAYS);
    execute("ALTER USER %s WITH MAX_USER_CONNECTIONS 0".formatted(name));

    String staging = "SHOW TABLES LIKE 'footfall_staging%'";
    assertThat(rows(staging)).isEmpty();
    Process export = startExport("export.txt");
    Background.await("a staging table", () -> !rows(staging).isEmpty());
    execute("LOCK TABLES %s WRITE".formatted(rows(staging).get(0)));
    awaitStatement("INSERT INTO %footfall_staging%");
    assertThat(export.descendants().map(child -> "/proc/" + child.pid() + "/cmdline"))
        .singleElement()
        .satisfies(
            file ->
                assertThat(Path.of(file)).content().contains("SqoopJob").doesNotContain("cret w"));
    assertThat(filesHolding("mapreduce.jdbc.url")).as("job configurations").isNotEmpty();
    assertThat(filesHolding("cret w")).isEmpty();
    execute("UNLOCK TABLES");

    assertThat(export.onExit().join().exitValue()).isZero();
    assertThat(folder.resolve("export.txt"))
        .content()
        .contains("of 1 day", "by Sqoop")
        .hasLineCount(1);
    assertThat(rows(DAILY)).isEqualTo(CORRECTED_DAYS);
  }

  private String filesHolding(String text) throws IOException {
    return shell.run(List.of("grep", "-rlF", text, "scratch", "footfall-data")).out();
  }
}
