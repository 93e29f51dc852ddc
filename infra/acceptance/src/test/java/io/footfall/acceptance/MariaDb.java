package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A MariaDB of a test class's own, on loopback, which tests reach by JDBC. Its defaults are unkind:
 * Latin-1, a far zone, a lax SQL mode, dirty reads, safe updates, results of two rows and no LOAD
 * DATA LOCAL.
 */
final class MariaDb implements BeforeAllCallback, AfterAllCallback {
  private final String adminPassword = UUID.randomUUID().toString();
  private Path folder;
  private int port;
  private Process server;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    folder = Files.createTempDirectory("footfall-mariadb-");
    port = Background.freePort();
    Files.writeString(
        folder.resolve("init.sql"),
        """
        GRANT ALL ON *.* TO admin IDENTIFIED BY '%s' WITH GRANT OPTION;
        SET GLOBAL sql_safe_updates = 1, GLOBAL sql_select_limit = 2;
        """
            .formatted(adminPassword));
    shell().run(command("mariadb-install-db", "--skip-test-db")).succeeded();
    start();
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    stop();
    new Shell(Shell.HOME).run(List.of("rm", "-rf", folder.toString())).succeeded();
  }

  void start() throws IOException {
    List<String> command =
        command(
            "mariadbd",
            "--bind-address=127.0.0.1",
            "--port=" + port,
            "--socket=mariadb.sock",
            "--init-file=" + folder.resolve("init.sql"),
            "--character-set-server=latin1",
            "--default-time-zone=+09:30",
            "--sql-mode=NO_BACKSLASH_ESCAPES,EMPTY_STRING_IS_NULL",
            "--transaction-isolation=READ-UNCOMMITTED",
            "--innodb-flush-log-at-trx-commit=0",
            "--local-infile=0");
    Path log = folder.resolve("log");
    server =
        shell().prepare(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Background.await(
        "MariaDB",
        () -> !server.isAlive() || Files.readString(log).contains("ready for connections"));
    assertThat(server.isAlive()).as(Files.readString(log)).isTrue();
  }

  void stop() {
    server.destroy();
    server.onExit().join();
  }

  String url(String database) {
    return "jdbc:mysql://127.0.0.1:%d/%s".formatted(port, database);
  }

  /** A session with all rights. */
  Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(
        url(database)
            + "?allowMultiQueries=true&characterEncoding=UTF-8"
            + "&sessionVariables=sql_safe_updates=0,sql_select_limit=1000000000",
        "admin",
        adminPassword);
  }

  private Shell shell() {
    return new Shell(folder).with("PATH", System.getenv("PATH") + ":/usr/sbin");
  }

  private List<String> command(String program, String... options) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "env",
                program,
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--innodb-log-file-size=32M",
                "--skip-name-resolve"));
    command.addAll(List.of(options));
    return command;
  }
}
