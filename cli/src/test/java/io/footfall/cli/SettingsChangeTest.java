package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsChangeTest extends SandboxTestBase {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "timezone: Asia/Shanghai",
        "site: example.com",
        "hosts: [example.org]",
        "trusted_proxies: [192.0.2.0/29]",
        "visits: {timeout: 5m}",
        "visits: {visitor: ip}",
        "pageviews: {parameters: [n]}",
        "pageviews: {exclude: [/p1*], count_bots: true}"
      })
  void rebuildsWithoutTheLogWhatAFreshImportWouldGive(String yaml) throws IOException {
    String log = box.write("access.log", String.join("", Sandbox.randomLines(new Random(7), 400)));
    String settings = box.write("changed.yaml", yaml);
    box.run("import", log, "--config", settings);
    List<String> fresh = box.allRows();

    box.data = box.folder.resolve("rebuilt");
    box.run("import", log);
    assertThat(box.allRows()).isNotEqualTo(fresh);
    Files.delete(Path.of(log));
    box.run("import", box.write("empty.log", ""), "--config", settings);

    assertThat(box.allRows()).isEqualTo(fresh);
  }

  @Test
  void recordedSettingsApplyWhenNoneAreGiven() throws IOException {
    box.write("logs/access.log", A);
    box.run(
        "import",
        "--config",
        box.write("s.yaml", "inputs: [{path: logs, site: WWW.Example.com, server: web1}]"));
    box.write("logs/access.log", A, B);

    box.run("import");

    assertThat(box.rows("select site, server, count(*) from hits group by all"))
        .containsExactly("example.com,web1,2");
  }

  @Test
  void aLogNamedAgainWithAnotherSiteMovesThere() throws IOException {
    box.take("access.log", A);
    box.run("import", box.folder + "/access.log", "--site", "example.com");
    assertThat(box.rows("select site, pageviews from stats_daily"))
        .containsExactly("example.com,1");
  }
}
