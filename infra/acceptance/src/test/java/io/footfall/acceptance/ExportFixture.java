package io.footfall.acceptance;

import static io.footfall.acceptance.HiveWarehouse.line;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** For each test, a database and a user with just the documented grants, and two small logs. */
abstract class ExportFixture {
  @RegisterExtension static final MariaDb SERVER = new MariaDb();

  static final String PASSWORD = "sécret wörd";
  static final String DAILY = "SELECT day, hits FROM stats_daily ORDER BY day";
  static final List<String> FIRST_DAYS = List.of("2026-05-01 1", "2026-05-02 1");
  static final List<String> CORRECTED_DAYS = List.of("2026-05-01 2", "2026-05-02 1");

  @TempDir Path folder;

  /** Of both the database and the user. */
  final String name = "t" + UUID.randomUUID().toString().substring(0, 8);

  Shell shell;
  Connection admin;

  @BeforeEach
  void makeDatabaseAndLogs() throws IOException, SQLException {
    admin = SERVER.connect("");
    execute(
        """
        CREATE DATABASE %1$s; USE %1$s; CREATE USER %1$s IDENTIFIED BY '%2$s';
        GRANT SELECT, INSERT, DELETE, CREATE, DROP, ALTER, CREATE VIEW ON %1$s.* TO %1$s\
        """
            .formatted(name, PASSWORD));
    Files.createDirectories(folder.resolve("own"));
    Path scratch = Files.createDirectories(folder.resolve("scratch"));
    shell =
        new Shell(folder)
            .with("TZ", "America/New_York")
            .with("HADOOP_CONF_DIR", "")
            .with("FOOTFALL_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + scratch);
    write("password", PASSWORD + "\n");
    configure("");
    write("first.log", line("01/May/2026:10:00:00", "/a") + line("02/May/2026:10:00:00", "/b"));
    write("late.log", line("01/May/2026:10:05:00", "/late"));
  }

  @AfterEach
  void disconnect() throws SQLException {
    admin.close();
  }

  void configure(String moreKeys) throws IOException {
    write(
        "footfall.yaml",
        "statistics: own\nmysql: {url: '%s', user: %s, password_file: password, %s}\n"
            .formatted(SERVER.url(name), name, moreKeys));
  }

  Path write(String file, String text) throws IOException {
    return Files.writeString(folder.resolve(file), text);
  }

  String footfall(String... arguments) throws IOException {
    return shell.footfall(arguments).succeeded();
  }

  /** Exports the first log, and imports the late one. */
  void fallBehind() throws IOException {
    footfall("import", "first.log");
    footfall("export");
    footfall("import", "late.log");
  }

  /** The one sentence of a command that must fail. */
  String refusal(String... arguments) throws IOException {
    Shell.Result result = shell.footfall(arguments);
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(1).doesNotContain(PASSWORD, "Exception");
    return result.err();
  }

  Process startExport(String output) throws IOException {
    return shell
        .prepare(List.of(Shell.FOOTFALL, "export"))
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve(output).toFile())
        .start();
  }

  /** Waits until a session runs a statement that fits a LIKE pattern, and returns its id. */
  String awaitStatement(String pattern) throws SQLException {
    String query =
        "SELECT id FROM information_schema.processlist WHERE user = '%s' AND info LIKE '%s'"
            .formatted(name, pattern);
    List<String> sessions = new ArrayList<>();
    Background.await(pattern, () -> sessions.addAll(rows(query)));
    return sessions.get(0);
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }

  List<String> rows(String query) throws SQLException {
    return rows(admin, query);
  }

  /** Each row as its values with spaces between. */
  static List<String> rows(Connection session, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = session.createStatement();
        ResultSet results = statement.executeQuery(query)) {
      while (results.next()) {
        StringJoiner row = new StringJoiner(" ");
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          row.add(results.getString(column));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }
}
