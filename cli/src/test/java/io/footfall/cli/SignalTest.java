package io.footfall.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SignalTest extends SandboxTestBase {
  private static final String SPILLING_QUERY =
      "set threads = 1; set memory_limit = '64MB';"
          + " select md5(range::text) from range(1000000000) order by 1";

  @Test
  @Timeout(120)
  void aStoppedQueryLeavesNothingInTheTemporaryFolder() throws IOException, InterruptedException {
    box.take("a.log", A);
    Path temporary = Files.createDirectory(box.folder.resolve("tmp"));
    Process sql =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Footfall.class.getName(),
                "sql",
                SPILLING_QUERY,
                "--data=" + box.data)
            .start();
    try {
      while (!hasSpilled(temporary)) {
        assertThat(sql.waitFor(50, MILLISECONDS)).as("the query has ended").isFalse();
      }
      sql.destroy();
      sql.waitFor();
    } finally {
      sql.destroyForcibly();
    }

    assertThat(temporary).isEmptyDirectory();
  }

  private static boolean hasSpilled(Path temporary) throws IOException {
    try (Stream<Path> folders = Files.list(temporary)) {
      return folders.anyMatch(folder -> Files.exists(folder.resolve("spill")));
    }
  }
}
