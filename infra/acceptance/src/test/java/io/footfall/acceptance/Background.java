package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A command that runs beside a test, and is killed at its end if it still runs. */
final class Background implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Path output;
  private final Process process;

  interface Condition {
    boolean holds() throws IOException, SQLException;
  }

  Background(Shell shell, List<String> command) throws IOException {
    output = Files.createTempFile(shell.folder(), "output-", ".txt");
    process =
        shell.prepare(command).redirectErrorStream(true).redirectOutput(output.toFile()).start();
  }

  static void await(String what, Condition condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    try {
      while (!condition.holds()) {
        assertThat(Instant.now()).as("waiting for %s", what).isBefore(deadline);
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (SQLException e) {
      throw new AssertionError("waiting for " + what, e);
    }
  }

  /** A port of loopback for a server that is about to start. */
  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Its standard output and error so far. */
  String output() throws IOException {
    return Files.readString(output);
  }

  Background awaitOutput(String text) {
    await(
        text,
        () -> {
          assertThat(process.isAlive()).as("running after:%n%s", output()).isTrue();
          return output().contains(text);
        });
    return this;
  }

  boolean isRunning() {
    return process.isAlive();
  }

  /** Sends SIGTERM, and returns the exit status. */
  int stop() {
    process.toHandle().destroy();
    return status();
  }

  /** Kills the process that it started with SIGKILL, and returns its own exit status. */
  int killChild() {
    child().destroyForcibly();
    return status();
  }

  /** Kills it with SIGKILL, and waits for its child to notice. */
  void killAndAwaitChild() {
    ProcessHandle child = child();
    process.toHandle().destroyForcibly();
    try {
      // An orphan that nobody has reaped yet is alive, but has no command any more.
      await("the child to end", () -> child.info().command().isEmpty());
    } finally {
      child.destroyForcibly();
    }
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }

  private ProcessHandle child() {
    return process.children().findAny().orElseThrow();
  }

  /** Waits for its end. */
  int status() {
    return process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join().exitValue();
  }
}
