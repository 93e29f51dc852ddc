package io.footfall.acceptance;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the live chain does with MySQL before it needs a broker. */
class LiveMySqlIT extends ExportFixture {
  @BeforeEach
  void nameABroker() throws IOException {
    Files.writeString(
        folder.resolve("footfall.yaml"),
        "stream: {kafka: '127.0.0.1:%s'}\n".formatted(Background.freePort()),
        APPEND);
  }

  @Test
  void aMissingGrantEndsTheStart() throws IOException, SQLException {
    assertThat(refusal("stream")).contains("UPDATE command denied", "GRANT SELECT, UPDATE");

    execute("GRANT UPDATE ON %1$s.* TO %1$s; REVOKE INSERT ON %1$s.* FROM %1$s".formatted(name));
    assertThat(refusal("stream")).contains("INSERT command denied");
  }

  @Test
  void aCountryDatabaseThatIsNoneEndsTheStart() throws IOException {
    Files.writeString(folder.resolve("footfall.yaml"), "country_database: first.log\n", APPEND);

    Shell.Result result = shell.footfall("stream");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains("not a whole .mmdb file");
  }

  @Test
  void aSignalIsASuccessWhileAStoreIsAwaited() throws IOException {
    write(
        "footfall.yaml",
        "{stream: {kafka: '%1$s'}, mysql: {url: 'jdbc:mysql://%1$s/down'}}"
            .formatted("127.0.0.1:" + Background.freePort()));

    try (Background stream = new Background(shell, List.of(Shell.FOOTFALL, "stream"))) {
      assertThat(stream.awaitOutput("tries again").stop()).isZero();
    }
  }

  @Test
  void theLiveViewOutlastsItsSession() throws IOException, SQLException {
    try (Served served = new Served(shell)) {
      served.json("api/views/live");
      execute("KILL USER " + name);

      // With another limit, it cannot share the first answer.
      assertThat(served.json("api/views/live?limit=3").toString()).contains("Nothing was written");
    }
  }
}
