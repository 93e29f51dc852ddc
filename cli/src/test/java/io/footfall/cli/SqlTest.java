package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SqlTest extends SandboxTestBase {
  private static final String QUERY =
      "select day, hit_time, status, bot, referrer, user_agent from hits";

  @BeforeEach
  void importAStrangersAgent() throws IOException {
    box.take("access.log", A.replace(Sandbox.FIREFOX, "=1+1, \\\"x\\\"\\x1b[2J"));
  }

  @Test
  void aTableKeepsControlCharactersFromTheTerminal() {
    assertThat(box.run("sql", "select status, referrer, user_agent from hits").out())
        .isEqualTo(
            """
            status  referrer  user_agent
            ------  --------  ---------------
               200  NULL      =1+1, "x"%1B[2J
            """);
  }

  @Test
  void csvHasAHeaderEmptyNullsAndNoFormula() {
    assertThat(box.run("sql", QUERY.replace("bot, ", ""), "--format", "csv").out())
        .isEqualTo(
            """
            day,hit_time,status,referrer,user_agent
            2025-03-10,2025-03-10 10:00:00,200,,"'=1+1, ""x""\033[2J"
            """);
  }

  @Test
  void csvHasNoFormulaAfterASemicolonOrInAHeaderMadeOfLogText() throws IOException {
    box.take("more.log", Sandbox.view("11:00:00", "/a;=1+1;b"));

    assertThat(box.paths()).containsExactly("/a", "/a;'=1+1;b");
    assertThat(box.run("sql", "pivot (select path from hits) on path", "--format", "csv").out())
        .isEqualTo("/a,/a;'=1+1;b\n1,1\n");
  }

  @Test
  void aPlanIsDrawnLineByLineWithoutControlCharacters() {
    assertThat(box.run("sql", "explain select 1 from hits where path > 'a\033b'").out())
        .doesNotContain("%0A", "\033")
        .contains("Read Parquet", "a%1Bb");
  }

  @Test
  void aQueryMayOpenWithAComment() {
    for (String comment : new String[] {"-- All of them", "--all", "--format=json"}) {
      assertThat(box.run("sql", comment + "\nselect count(*) n from hits", "--format", "csv").out())
          .isEqualTo("n\n1\n");
    }
    assertThat(box.attempt("sql", "--formt", "csv", "select 1").err()).contains("--formt");
  }

  @Test
  void jsonIsExact() {
    JsonObject row =
        JsonParser.parseString(box.run("sql", QUERY, "--format", "json").out())
            .getAsJsonArray()
            .get(0)
            .getAsJsonObject();

    assertThat(row.get("user_agent").getAsString()).isEqualTo("=1+1, \"x\"\033[2J");
    assertThat(row.get("status").toString()).isEqualTo("200");
    assertThat(row.get("referrer").isJsonNull()).isTrue();
  }

  @Test
  void aTableAlignsByTheCellsThatATerminalFills() {
    assertThat(box.run("sql", "select unnest(['点击流', 'e\u0301', '𝑥', 'abc']) word, 1 n").out())
        .isEqualTo("word    n\n------  -\n点击流  1\ne\u0301       1\n𝑥       1\nabc     1\n");
  }

  @Test
  void jsonKeepsEachOfTheColumnsThatShareAName() {
    assertThat(box.run("sql", "select 1 a, 2 a, 3 a_1, 4 a", "--format", "json").out())
        .isEqualToIgnoringWhitespace("[{\"a\": 1, \"a_2\": 2, \"a_1\": 3, \"a_3\": 4}]");
  }

  @Test
  void valuesAreWholeAndTheSameInAnyZone() {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    try {
      assertThat(
              box.rows(
                  """
                  select timestamptz '2025-11-02 06:30:00', timestamptz '2025-03-09 02:30:00',
                    [timestamp '2025-03-09 02:30:00'], {'path': path}, ['a, b', 'null', null],
                    encode('é'), hit_time::time, null::int[]
                  from hits
                  """))
          .containsExactly(
              "2025-11-02 06:30:00,2025-03-09 02:30:00,['2025-03-09 02:30:00'],{'path': /a},"
                  + "\"['a, b', 'null', NULL]\",\\xC3\\xA9,10:00:00,");
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void aQueryThatFailsOnARowNamesTheCause() {
    assertThat(box.attempt("sql", "select max(path::int) from hits").err())
        .contains("Could not convert string '/a' to INT32");
    assertThat(
            box.attempt(
                    "sql",
                    "create table t as from hits; /* ; */ select (path || ';')::int \"a;\" from t;"
                        + " -- it's")
                .err())
        .contains("Could not convert string '/a;' to INT32");
  }

  @Test
  void anUnknownTableLeadsToTheListOfTables() {
    assertThat(box.attempt("sql", "from visit").err())
        .contains("visit does not exist", "show tables")
        .doesNotContain("Did you mean");
  }

  @Test
  void aClosedOutputStopsTheResultAndFails() {
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    String failsLate = "select if(range < 9e6, range, error('read on')) from range(10000000)";

    for (String command : List.of("imports", "sql")) {
      StringWriter err = new StringWriter();
      Console console = new Console(closed, new PrintWriter(err), false, box.environment, 1);
      String argument = command.equals("sql") ? failsLate : "--all";

      assertThat(Footfall.execute(console, command, argument, "--data=" + box.data)).isEqualTo(1);
      assertThat(err.toString()).startsWith("Cannot write the whole result");
    }
  }

  @Test
  void aClosedOutputFailsAPlanToo() {
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    StringWriter err = new StringWriter();
    Console console = new Console(closed, new PrintWriter(err), false, box.environment, 1);

    assertThat(Footfall.execute(console, "sql", "explain select 1", "--data=" + box.data)).isOne();
    assertThat(err.toString()).startsWith("Cannot write the whole result");
  }

  @Test
  void aWrongQueryOrFolderFailsWithItsCause() {
    Sandbox.Result wrong = box.attempt("sql", "select nothing_like_it from hits");
    box.data = box.folder.resolve("elsewhere");

    assertThat(wrong.status()).isEqualTo(1);
    assertThat(wrong.err()).contains("nothing_like_it").doesNotContain("\tat ");
    assertThat(box.attempt("sql", QUERY).err()).contains("holds no warehouse");
  }
}
