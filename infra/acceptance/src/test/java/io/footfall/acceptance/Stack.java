package io.footfall.acceptance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The servers of {@code infra/stack}. All test classes share one stack, which starts empty and
 * stops after the last of them, so each test needs folders and databases of its own there.
 *
 * <pre>{@code @RegisterExtension static final Stack STACK = new Stack("hdfs", "mariadb");}</pre>
 */
final class Stack implements BeforeAllCallback, BeforeEachCallback {
  /** Holds {@code footfall.yaml}, {@code hadoop/}, the passwords, and logs that outlast the run. */
  static final Path FOLDER = Shell.HOME.resolve("infra/acceptance/target/stack");

  private static final String SCRIPT = Shell.HOME.resolve("infra/stack").toString();

  private static final String[] BATCH_CHAIN = {
    "hdfs", "yarn", "hive", "mariadb", "azkaban", "mail"
  };

  private final String[] servers;

  /** Has the named servers up before each test, or all of the batch chain's if none is named. */
  Stack(String... servers) {
    this.servers = servers.length == 0 ? BATCH_CHAIN : servers.clone();
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    ExtensionContext.Store shared = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    if (shared.get(Stack.class) == null) {
      // A run that was interrupted has left its servers running.
      down();
      new Shell(Shell.HOME).run(List.of("rm", "-rf", FOLDER.toString())).succeeded();
      AutoCloseable stopAll = this::down;
      shared.put(Stack.class, stopAll);
    }
    up(servers);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    up(servers);
  }

  void up(String... names) throws IOException {
    new Shell(Shell.HOME).run(script("up", names)).succeeded();
  }

  /**
   * Stops servers and keeps their data. They are started again for the next test that needs them.
   */
  void down(String... names) throws IOException {
    new Shell(Shell.HOME).run(script("down", names)).succeeded();
  }

  /** The command line that runs a command where it can reach the servers, as the same process. */
  List<String> inside(String... command) {
    return script("run", command);
  }

  Shell.Result footfall(Shell shell, String... arguments) throws IOException {
    return shell.run(join(inside(Shell.FOOTFALL), arguments));
  }

  /** What MariaDB's client prints for statements that must succeed, with no header. */
  String mariadb(String database, String sql) throws IOException {
    return new Shell(Shell.HOME)
        .with("MYSQL_PWD", Files.readString(FOLDER.resolve("mysql-password")).strip())
        .run(
            inside(
                "mariadb",
                "--no-defaults",
                "-h127.0.0.1",
                "-ufootfall",
                "-N",
                "--execute=" + sql,
                database))
        .succeeded();
  }

  /** Runs {@code hadoop jar} or {@code hadoop fs}. */
  Shell.Result hadoop(Shell shell, String... arguments) throws IOException {
    return shell.run(script("hadoop", arguments));
  }

  static List<String> script(String verb, String... arguments) {
    return join(List.of("env", "FOOTFALL_STACK=" + FOLDER, SCRIPT, verb), arguments);
  }

  private static List<String> join(List<String> first, String... rest) {
    return Stream.concat(first.stream(), Stream.of(rest)).toList();
  }
}
