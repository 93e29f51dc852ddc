package io.footfall.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.Strictness;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs of several formats, and odd lines, through the commands. */
class FormatsTest extends SandboxTestBase {
  private static final String START = "#Software: Microsoft Internet Information Services 10.0\n";
  private static final String FIELDS =
      "#Fields: date time c-ip cs-method cs-uri-stem sc-status cs(User-Agent)\n";

  @Test
  void aFileMayChangeItsFormat() throws IOException {
    String common = A.substring(0, A.indexOf(" \"-\"")) + "\n";

    box.take("access.log", common, B, C.strip() + " \"-\" rt=0.031\n");

    assertThat(box.rows("select path, agent_logged, duration_ms from hits order by 1"))
        .containsExactly("/a,false,", "/b,true,", "/c,true,31");
  }

  @Test
  void w3cFieldsMayChangeMidwayAndTheLogGrow() throws IOException {
    String first = START + FIELDS + w3c("/a").repeat(9000);
    String second = "#Fields: time date cs(User-Agent) sc-status cs-uri-stem c-ip time-taken\n";
    String other = "23:30:00 2025-03-10 Other+Reader 200 /b 192.0.2.1 15\n";

    box.take("u_ex.log", first);
    box.take("u_ex.log", first, w3c("/a"), second, other);
    Sandbox.Result last = box.take("u_ex.log", first, w3c("/a"), second, other.repeat(9000));

    assertThat(last.count("hits")).isEqualTo(8999);
    assertThat(
            box.rows(
                "select path, hit_time, user_agent, duration_ms, count(*) from hits group by all"
                    + " order by 1"))
        .containsExactly(
            "/a,2025-03-10 10:00:00,A Reader,,9001", "/b,2025-03-10 23:30:00,Other Reader,15,9000");
  }

  @Test
  void w3cLogsAreToldApartThoughTheyStartAlike() throws IOException {
    box.write("logs/1.log", START, FIELDS, w3c("/a"));
    box.write("logs/2.log", START, FIELDS, w3c("/b"));
    box.write("logs/3.log", START, FIELDS);

    box.run("import", box.folder.resolve("logs").toString());
    box.write("logs/3.log", START, FIELDS, w3c("/c"));
    box.run("import", box.folder.resolve("logs").toString());

    assertThat(box.paths()).containsExactly("/a", "/b", "/c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"ts\":1741600800,\"remote_addr\":\"192.0.2.1\",\"uri\":\"/b\",\"status\":200,\"size\":512}",
        "h2 2025-03-10T10:00:00.1Z app/a/1 192.0.2.1:2817 - 0.0 0.0 0.0 200 200 34 512 \"GET"
            + " https://example.com:443/b HTTP/2.0\" \"Reader\" - -",
        FIELDS + "2025-03-10 10:00:00 192.0.2.1 GET /b 200 Reader"
      })
  void aFirstLineThatIsBeingWrittenCountsOnce(String log) throws IOException {
    box.take("other.log", A);

    assertThat(box.take("new.log", log.substring(0, log.indexOf("200"))).count("pending")).isOne();
    assertThat(box.take("new.log", log).count("hits")).isOne();
    box.take("new.log", log, "\n");

    assertThat(box.paths()).containsExactly("/a", "/b");
    assertThat(box.rows("select * from rejects")).isEmpty();
  }

  @Test
  void aPastedFormatReadsWhatNoOtherDoes() throws IOException {
    String log = box.write("access.log", "200|/a|1741600800.5|192.0.2.1\n200|/b|1741600801.5|::1");
    String settings =
        box.write(
            "footfall.yaml",
            "formats:\n  nginx: |\n    log_format bars '$status|$uri|$msec|$remote_addr';\n");

    assertThat(box.attempt("import", log).status()).isOne();
    box.run("import", log, "--config", settings);

    assertThat(box.paths()).containsExactly("/a", "/b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Dear reader,                                                          | common or combined | column 6, before 'reader,'
          192.0.2.1 - - [10/Mar/2025:10:00:00 +0000] "GET /a HTTP/1.1" OK 5     | common or combined | column 62, before 'OK 5'
          h2 2025-03-10T10:00:00.1Z app/a/1 192.0.2.1:2817 - 0.0 slow           | AWS ALB            | column 56, before 'slow'
          Mar 10 10:00:00 lb haproxy[7]: ::1:80 [10/Mar/2025:10:00:00.6] a b c/ | HAProxy HTTP       | column 68, before 'c/'
          {"ts":1741600800,"ip":"192.0.2.1","uri":"/","status":"OK"}            | JSON of Caddy      | column 55, before 'OK"}'
          """)
  void anUnreadableFileShowsTheNearestFormat(String line, String format, String place)
      throws IOException {
    Sandbox.Result result = box.attempt("import", box.write("odd.log", "\n", line, "\n"));

    assertThat(result.status()).isOne();
    assertThat(result.err())
        .contains("odd.log", "the nearest is " + format, "line 2 stops matching at " + place, line)
        .hasLineCount(1);
  }

  @Test
  void theLineShownIsOneThatNearlyMatches() throws IOException {
    String log = box.write("odd.log", "Starting the server\n", A.replace("10/Mar", "31/Feb"));

    assertThat(box.attempt("import", log).err()).contains("line 2 stops matching", "no valid time");
  }

  @Test
  void oddPathsGiveOneRowEachInCsvAndJson() throws IOException {
    List<String> logged = List.of("/%09%0A%01", "/%E6%97", "/%", "/\360\237\230\200", "/\377,\\\"");
    StringBuilder log = new StringBuilder();
    logged.forEach(path -> log.append(Sandbox.view("10:00:00", path)));

    box.run("run", box.write("access.log", log.toString().getBytes(ISO_8859_1)));

    String query = "select path from hits order by line_number";
    assertThat(box.rows(query))
        .containsExactly("/%09%0A%01", "/%E6%97", "/%", "/😀", "\"/%FF,\"\"\"");
    Gson strict = new Gson().newBuilder().setStrictness(Strictness.STRICT).create();
    for (String table : List.of("hits", "pageviews", "stats_pages")) {
      String json = box.run("sql", "select * from " + table, "--format", "json").out();
      assertThat(strict.fromJson(json, JsonArray.class)).as(table).hasSize(logged.size());
    }
  }

  private static String w3c(String path) {
    return "2025-03-10 10:00:00 192.0.2.1 GET " + path + " 200 A+Reader\n";
  }
}
