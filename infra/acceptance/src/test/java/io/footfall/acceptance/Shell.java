package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the project's commands as processes, from a folder of the test's. */
record Shell(Path folder, Map<String, String> environment) {
  static final Path HOME = Path.of(System.getProperty("footfall.home"));
  static final String FOOTFALL = HOME.resolve("footfall").toString();

  record Result(int status, String out, String err) {
    /** The standard output of a command that must have succeeded. */
    String succeeded() {
      assertThat(status).as("exit status after:%n%s%s", out, err).isZero();
      return out;
    }
  }

  Shell(Path folder) {
    this(folder, Map.of());
  }

  Shell with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new Shell(folder, more);
  }

  ProcessBuilder prepare(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    return builder;
  }

  Result footfall(String... arguments) throws IOException {
    return run(Stream.concat(Stream.of(FOOTFALL), Stream.of(arguments)).toList());
  }

  Result run(List<String> command) throws IOException {
    Path out = Files.createTempFile("footfall-", ".out");
    Path err = Files.createTempFile("footfall-", ".err");
    Process process =
        prepare(command).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      process.getOutputStream().close();
      int status = process.onExit().orTimeout(15, TimeUnit.MINUTES).join().exitValue();
      return new Result(status, Files.readString(out), Files.readString(err));
    } finally {
      process.destroy();
      Files.delete(out);
      Files.delete(err);
    }
  }
}
