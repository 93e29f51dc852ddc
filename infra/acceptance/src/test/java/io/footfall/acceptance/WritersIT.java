package io.footfall.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Processes that share a local data folder. */
class WritersIT {
  private static final String COUNT = "select count(*) from hits";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void importOneHit() throws IOException {
    shell = new Shell(folder).with("FOOTFALL_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    Files.writeString(folder.resolve("first.log"), hits("/first", 1));
    shell.footfall("import", "first.log").succeeded();
  }

  @Test
  void aSecondRunWaitsAndDoublesNothingWhileAQuerySeesTheOldState() throws Exception {
    String log = hits("/page", 50);
    Files.writeString(folder.resolve("access.log"), log + hits("/more", 5));
    Process first = start("first.out", "-");
    Process second = null;
    try {
      try (OutputStream pipe = first.getOutputStream()) {
        pipe.write(log.getBytes(UTF_8));
        pipe.flush();
        Background.await(
            "the first run to begin", () -> Files.exists(folder.resolve("footfall-data/work")));
        second = start("second.out", "access.log");
        Background.await(
            "the second run to wait",
            () -> Files.readString(folder.resolve("second.out")).contains("Waiting"));
        assertThat(query(COUNT)).isEqualTo("1");
      }
      assertThat(List.of(first.waitFor(), second.waitFor())).containsOnly(0);
    } finally {
      Stream.of(first, second).filter(Objects::nonNull).forEach(Process::destroyForcibly);
    }
    assertThat(query(COUNT)).isEqualTo("56");
    shell.footfall("check").succeeded();
  }

  private Process start(String output, String log) throws IOException {
    return shell
        .prepare(List.of(Shell.FOOTFALL, "import", log))
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve(output).toFile())
        .start();
  }

  private String query(String query) throws IOException {
    return shell.footfall("sql", query, "--format", "csv").succeeded().lines().toList().get(1);
  }

  private static String hits(String path, int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                "192.0.2.1 - - [10/Mar/2025:10:00:00 +0000] \"GET %s/%d HTTP/1.1\" 200 5\n"
                    .formatted(path, i))
        .collect(joining());
  }
}
