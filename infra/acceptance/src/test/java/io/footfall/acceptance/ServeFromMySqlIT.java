package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ServeFromMySqlIT extends ExportFixture {
  @Test
  void followsExportsAndOutlivesALockAndAnOutage() throws IOException, SQLException {
    Files.writeString(
        folder.resolve("footfall.yaml"), "dashboard: {timeout: 4s}\n", StandardOpenOption.APPEND);
    try (Served server = new Served(shell, "--source", "mysql", "--data", "nowhere")) {
      fallBehind();
      assertThat(server.json("api/state").get("source").getAsString()).isEqualTo("mysql");
      assertThat(server.column("pages", "page")).containsExactly("/a", "/b");
      footfall("export");
      assertThat(server.column("pages", "page")).containsExactly("/a", "/b", "/late");
      server.views().forEach(view -> server.json("api/views/" + view));
      for (String detail : new String[] {"imports", "pages?filter=browser:Firefox"}) {
        assertThat(server.json("api/panels/" + detail).get("unavailable").getAsString())
            .contains("MySQL", "warehouse");
      }

      execute("LOCK TABLES stats_pages WRITE");
      assertThat(server.error(504, "api/panels/pages")).contains("within 4 s", "dashboard.timeout");
      String waiting =
          "SELECT id FROM information_schema.processlist WHERE user = '%s' AND state LIKE"
              + " '%%lock%%'";
      Background.await("the query to be cancelled", () -> rows(waiting.formatted(name)).isEmpty());

      SERVER.stop();
      assertThat(server.error(503, "api/views/overview"))
          .contains("the connection failed")
          .doesNotContain(PASSWORD);
      SERVER.start();
      assertThat(server.column("pages", "page")).hasSize(3);
      assertThat(folder.resolve("nowhere")).doesNotExist();
    }
  }
}
