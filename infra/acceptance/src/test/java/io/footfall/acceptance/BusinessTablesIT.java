package io.footfall.acceptance;

import static io.footfall.acceptance.HiveWarehouse.line;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies by JDBC, from another database than the export's and as another user. */
class BusinessTablesIT extends ExportFixture {
  private static final Path EXAMPLE = Shell.HOME.resolve("examples/revenue");
  private static final String EXAMPLE_URL = "jdbc:mysql://localhost/shop";
  private static final String REVENUE =
      "SELECT day, campaign, orders, revenue FROM %s.revenue_by_campaign ORDER BY day, campaign";

  private final String shop = name + "shop";

  @BeforeEach
  void makeShop() throws SQLException {
    execute(
        """
        CREATE DATABASE %1$s; USE %1$s; CREATE OR REPLACE USER footfall_reader IDENTIFIED BY 'öther';
        GRANT SELECT ON %1$s.* TO footfall_reader\
        """
            .formatted(shop));
    shell = shell.with("FOOTFALL_BUSINESS_PASSWORD", "öther");
  }

  @Test
  void theExampleGivesRevenueByCampaignAndFollowsTheShop() throws IOException, SQLException {
    setUpExample();

    assertThat(footfall("run")).containsPattern("orders +7 rows\n");

    // 19.90 + 89.10 by the letter. Order 1004 is the owner's, 1006 refunded, 1007 in no log.
    assertThat(rows(REVENUE.formatted(name)))
        .containsExactly(
            "2026-03-02 (none) 1 39.80",
            "2026-03-02 spring-letter 2 109.00",
            "2026-03-03 (not in the log) 1 59.70",
            "2026-03-03 oven-ads 1 89.10");
    assertThat(rows("SHOW TABLES FROM " + name)).doesNotContain("orders", "users", "products");

    execute("UPDATE users SET password_hash = 'new'; UPDATE products SET price = price + 1");
    assertThat(footfall("step", "copy"))
        .containsPattern("users +4 rows, as before\n +products +2 rows\n")
        .contains("is up to date");

    execute("UPDATE orders SET status = 'refunded' WHERE id = 1002");
    execute("REVOKE INSERT ON %1$s.* FROM %1$s".formatted(name));
    assertThat(refusal("step", "copy")).contains("Cannot export");
    execute("GRANT INSERT ON %1$s.* TO %1$s".formatted(name));
    assertThat(footfall("step", "copy")).contains("orders", "as before");
    assertThat(rows(REVENUE.formatted(name))).contains("2026-03-02 spring-letter 1 19.90");

    execute("DELETE FROM orders; DROP TABLE products");
    write("late.log", line("03/Mar/2026:20:00:00", "/late"));
    assertThat(refusal("run", "late.log"))
        .contains("Cannot copy from MySQL", "a table is missing", "products");
    assertThat(
            csv(
                "select (select count(*) from hits) h, (select count(*) from orders) o, * from"
                    + " users where id = 1"))
        .isEqualTo("h,o,id,is_staff\n15,7,1,1\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc", "sqoop"})
  void oddNamesAndValuesArriveUnchanged(String method) throws IOException, SQLException {
    execute(
        OddTable.SQL
            + """
            CREATE TABLE nothing (a TEXT);
            CREATE VIEW hours AS SELECT hour(stamp) AS hour FROM `Odd ``t's`` {x} ?` WHERE ID = 1\
            """);
    write(
        "footfall.yaml",
        "business: {url: '%s', user: footfall_reader, method: %s, tables: {nothing: all, hours: all, %s}}"
            .formatted(SERVER.url(shop), method, OddTable.SETTING));
    footfall("import", "first.log");

    assertThat(footfall("step", "copy")).containsPattern("nothing +0 rows");

    assertThat(csv(OddTable.QUERY)).isEqualTo(OddTable.CSV);
    assertThat(csv("from hours")).as("in UTC").isEqualTo("hour\n0\n");
  }

  /** The example as it is, but for the server's address, and with an export. */
  private void setUpExample() throws IOException, SQLException {
    shell
        .run(List.of("cp", "-r", EXAMPLE + "/access.log", EXAMPLE + "/statistics", "."))
        .succeeded();
    execute(Files.readString(EXAMPLE.resolve("shop.sql")));
    String settings = Files.readString(EXAMPLE.resolve("footfall.yaml"));
    assertThat(settings).contains(EXAMPLE_URL);
    write(
        "footfall.yaml",
        settings.replace(EXAMPLE_URL, SERVER.url(shop))
            + "mysql: {url: '%s', user: %s, password_file: password}\n"
                .formatted(SERVER.url(name), name));
  }

  private String csv(String query) throws IOException {
    return footfall("sql", "--format", "csv", query);
  }
}
