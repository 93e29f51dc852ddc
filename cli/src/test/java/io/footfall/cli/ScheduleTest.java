package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no Azkaban. */
class ScheduleTest extends SandboxTestBase {
  @Test
  void aZipRunsFromAnotherFolderWithTheSettingsAndStatisticsThatItCarries() throws IOException {
    box.write("my logs/a.log", A, B);
    Path statistic = Path.of(box.write("own/stats_mine.hql", StepTest.STATISTIC.formatted("*")));
    Path unpacked = unpack(pack("inputs: [{path: my logs, site: a.example}]\nstatistics: own\n"));
    Files.delete(statistic);
    Files.delete(box.folder.resolve("footfall.yaml"));

    box.run("step", "hourly", "--package", unpacked.toString());

    assertThat(box.rows("select site, total from stats_mine")).containsExactly("a.example,2");
  }

  @Test
  void aZipHoldsNoSecretAndIsTheSameEachTime() throws IOException {
    box.write("password", "SECRET of the file\n");
    box.environment.put("FOOTFALL_AZKABAN_PASSWORD", "SECRET of the environment");
    String settings =
        """
        # The old password was SECRET.
        inputs: ~/logs
        privacy: {key_file: password} # SECRET too
        mysql: {url: "jdbc:mysql://localhost/footfall", password_file: password}
        """;
    byte[] first = Files.readAllBytes(pack(settings));

    Path zip = pack(settings);

    assertThat(zip).hasBinaryContent(first);
    Path unpacked = unpack(zip);
    try (Stream<Path> files = Files.walk(unpacked)) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content().doesNotContain("SECRET"));
    }
    assertThat(unpacked.resolve("conf/footfall.yaml"))
        .content()
        .contains(System.getProperty("user.home") + "/logs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          site: a.example                                          | no logs to read
          inputs: "-"                                              | read standard input
          schedule: {url: "https://me:SECRET@example.com"}         | use password_file
          schedule: {url: example.com}                             | must be a URL
          schedule: {project: a&b}                                 | schedule.project must be
          schedule: {hourly_minute: 60}                            | from 0 to 59
          schedule: {daily_at: "24:00"}                            | a time such as 06:30
          schedule: {sla: 90s}                                     | whole minutes
          schedule: {failure_to: "${x}@example.com"}               | addresses such as
          inputs: logs                                             | set schedule.url
          {inputs: logs, schedule: {url: "https://azkaban.invalid"}} | without a password
          """)
  void refusesWrongSettings(String settings, String complaint) throws IOException {
    Sandbox.Result result =
        box.attempt("schedule", "deploy", "--config", box.write("footfall.yaml", settings));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(complaint).doesNotContain("SECRET").hasLineCount(1);
  }

  @Test
  void saysThatAServerCannotBeReached() throws IOException {
    box.environment.put("FOOTFALL_AZKABAN_PASSWORD", "unused");
    // It holds a port on which nothing listens.
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
      String settings = "schedule: {url: 'http://127.0.0.1:%d'}".formatted(deaf.getLocalPort());

      Sandbox.Result result =
          box.attempt("schedule", "status", "--config", box.write("footfall.yaml", settings));

      assertThat(result.status()).isEqualTo(1);
      assertThat(result.err()).contains("cannot be reached; check schedule.url").hasLineCount(1);
    }
  }

  private Path pack(String settings) throws IOException {
    String config = box.write("footfall.yaml", settings);
    String out = box.folder.resolve("zips").toString();
    return Path.of(box.run("schedule", "package", "--out", out, "--config", config).out().strip());
  }

  private Path unpack(Path file) throws IOException {
    Path target = box.folder.resolve("unpacked");
    try (FileSystem zip = FileSystems.newFileSystem(file);
        Stream<Path> entries = Files.walk(zip.getPath("/"))) {
      for (Path entry : entries.toList()) {
        Files.copy(entry, Path.of(target.toString(), entry.toString()));
      }
    }
    return target;
  }
}
