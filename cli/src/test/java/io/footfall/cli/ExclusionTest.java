package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExclusionTest extends SandboxTestBase {
  private static final String TOTALS = "select hits, pageviews, visits, visitors from stats_daily";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClientsViewsLeaveAndReturnWithoutTheLog(boolean masked) throws IOException {
    String log =
        box.write(
            "access.log",
            A,
            B.replace("192.0.2.1", "192.0.2.130"),
            C.replace("192.0.2.1", "10.0.0.1").replace("\n", " \"192.0.2.131\"\n"));
    box.run("import", log, "--config", excluding("", masked));
    List<String> all = box.allRows();
    Files.delete(Path.of(log));
    String empty = box.write("empty.log", "");

    box.run("import", empty, "--config", excluding("192.0.2.128/25", masked));

    assertThat(box.rows("select path from pageviews")).containsExactly("/a");
    assertThat(box.rows("select path from hits where client_excluded order by 1"))
        .containsExactly("/b", "/c");
    assertThat(box.rows(TOTALS)).containsExactly("3,1,1,1");
    box.run("check");

    box.run("import", empty, "--config", excluding("", masked));

    assertThat(box.rows(TOTALS)).containsExactly("3,3,3,3");
    assertThat(box.allRows()).isEqualTo(all);
    box.run("check");
  }

  @Test
  void aRangeThatMaskingHidesKeepsItsVerdictThroughARebuild() throws IOException {
    String log =
        box.write(
            "access.log",
            A.replace("192.0.2.1", "2001:db8:1:2::7"),
            B.replace("192.0.2.1", "2001:db8:1:3::7"));
    box.run("import", log, "--config", excluding("'2001:db8:1:2::/64'", true));

    box.run("rebuild", "--config", excluding("'2001:db8:1:2::/64', 192.0.2.1", true));

    assertThat(box.rows("select path from pageviews")).containsExactly("/b");
  }

  private String excluding(String ranges, boolean masked) throws IOException {
    return box.write(
        "settings.yaml", "privacy: {mask_ip: %s, exclude_clients: [%s]}".formatted(masked, ranges));
  }
}
