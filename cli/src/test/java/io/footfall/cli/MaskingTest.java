package io.footfall.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskingTest extends SandboxTestBase {
  private static final String MASK = "privacy: {mask_ip: true}";
  private static final String[] FULL = {
    "192.0.2.28", "192.0.2.29", "198.51.100.77", "10.1.2.3", "203.0.113.6", "2001:db8:1:2:"
  };
  private static final String LOG =
      from("192.0.2.28", "/a?from=192.0.2.28")
          + from("192.0.2.29", "/b")
          + from("2001:db8:1:2::7", "/c")
          + from("10.1.2.3", "/d").replace("\n", " \"198.51.100.77, 203.0.113.6\"\n")
          + from("192.0.2.28", "/e").replace("10/Mar", "31/Feb");

  @Test
  void neighboursStayTwoVisitorsAndNoFullAddressIsAnywhere() throws IOException {
    String summary = box.run("run", box.write("access.log", LOG), "--config", yaml(MASK)).out();

    assertThat(summary).containsPattern("Visitors +4 ").doesNotContain(FULL);
    assertThat(box.rows("select ip, count(distinct visitor_id) from visits group by 1 order by 1"))
        .containsExactly("192.0.2.0,2", "2001:db8:1::,1", "203.0.113.0,1");
    assertThat(box.rows("select peer, forwarded_for from hits where path = '/d'"))
        .containsExactly("10.1.2.0,\"198.51.100.0, 203.0.113.0\"");
    assertThat(box.rows("select line_text from rejects").get(0)).contains("192.0.2.0 - - [31/Feb");
    assertThat(everythingOnDisk()).contains("192.0.2.0").doesNotContain(FULL);
    box.run("check");
  }

  @Test
  void maskingStoredDataWaitsForARebuildAndThenEqualsAMaskedImport() throws IOException {
    String log = box.write("access.log", LOG, A);
    box.run("import", log, "--config", yaml(MASK));
    List<String> fresh = box.allRows();
    box.data = box.folder.resolve("later");
    box.run("run", box.write("access.log", LOG));

    Sandbox.Result waiting =
        box.run("import", box.write("access.log", LOG, A), "--config", yaml(MASK));

    assertThat(waiting.err()).contains("privacy.mask_ip", "footfall rebuild");
    assertThat(box.rows("select count(*) from hits where not ip_masked")).containsExactly("5");
    assertThat(everythingOnDisk()).contains(FULL);

    Files.delete(Path.of(log));
    box.run("rebuild");

    assertThat(box.allRows()).isEqualTo(fresh);
    assertThat(everythingOnDisk()).doesNotContain(FULL);
    assertThat(box.take("next.log", B).err()).doesNotContain("rebuild");
    box.run("check");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timezone: Asia/Shanghai                           | []
          visits: {visitor: ip}                             | []
          trusted_proxies: [10.0.0.0/8, 198.18.0.0/15]      | []
          site: example.com                                 | [192.0.2.29, '2001:db8:1:2::7', 203.0.0.0/16]
          """)
  void aChangeOfSettingsGivesWhatAFreshImportWould(String changed, String excluded)
      throws IOException {
    String log = box.write("access.log", LOG);
    String settings =
        box.write(
            "changed.yaml", changed, "\nprivacy: {mask_ip: true, exclude_clients: ", excluded, "}");
    box.run("import", log, "--config", settings);
    List<String> fresh = box.allRows();
    box.data = box.folder.resolve("changed");
    box.run("import", log, "--config", yaml(MASK));

    box.run("import", box.write("empty.log", ""), "--config", settings);

    assertThat(box.allRows()).isEqualTo(fresh);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          privacy: {mask_ip: false}                                                | turn privacy.mask_ip off
          {privacy: {mask_ip: true}, trusted_proxies: [10.0.0.0/8, 203.0.113.6]}   | from 203.0.113.0/24
          {privacy: {mask_ip: true}, trusted_proxies: []}                          | from 10.1.2.0/24
          privacy: {mask_ip: true, exclude_clients: ["2001:db8:1:2::/64"]}         | from 2001:db8:1::/48
          """)
  void aChangeThatNeedsFullAddressesIsRefused(String changed, String complaint) throws IOException {
    box.run("import", box.write("access.log", LOG), "--config", yaml(MASK));
    Map<Path, Integer> before = box.dataFiles();

    Sandbox.Result result = box.attempt("rebuild", "--config", yaml(changed));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(complaint, "new data folder");
    assertThat(box.dataFiles()).isEqualTo(before);
  }

  private static String from(String client, String target) {
    return Sandbox.view("10:00:00", target).replace("192.0.2.1 ", client + " ");
  }

  private String yaml(String text) throws IOException {
    return box.write("settings.yaml", text);
  }

  /** The text of every file in the data folder, whether a manifest names it or not. */
  private String everythingOnDisk() throws IOException {
    StringBuilder text = new StringBuilder(StoredText.ofTables(box.data));
    for (Path file : box.dataFiles().keySet()) {
      if (file.toString().endsWith(".pdf")) {
        text.append(new Pdf(file).text());
      } else if (Files.isRegularFile(file)) {
        text.append(Files.readString(file, ISO_8859_1));
      }
    }
    return text.toString();
  }
}
