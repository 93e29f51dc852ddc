package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a URL holds beside its page is kept in the hit, and reaches no statistic. */
class TokensTest extends SandboxTestBase {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          /item?id=7;token=secret /item?id=7
          /item?id=7?token=secret /item?id=7
          /item?id=7#token=secret /item?id=7
          /item?id=;token=secret /item
          /cart;jsessionid=secret.node1 /cart
          /cart;JSESSIONID=secret?id=7 /cart?id=7
          /cart%3Bjsessionid%3Dsecret?id=7 /cart?id=7
          /cart%3bjsessionid=secret /cart
          /cart;jsessionid%3dsecret /cart
          /wiki/Steins%3BGate /wiki/Steins%3BGate
          /shop;sid=secret/cars;colour=red /shop/cars;colour=red
          /a.cfm;CFID=1;CFTOKEN=secret /a.cfm
          /(X(1)S(secret))/order.aspx /order.aspx
          /%28S%28secret%29%29/order.aspx /order.aspx
          /50%25/%28X%281%29S%28secret%29%29/order.aspx /50%25/order.aspx
          /wiki/Mercury_(planet)/ /wiki/Mercury_(planet)/
          /wiki/%28Mercury%29/ /wiki/%28Mercury%29/
          /back#access_token=secret&id=secret /back
          /#/reset?id=secret /
          /cart;jsessionid=secret#secret /cart
          /item?a=1#top&id=secret /item
          /learn/c%23 /learn/c%23
          """)
  void aPageHasNone(String target, String page) throws IOException {
    box.take("a.log", Sandbox.view("10:00:00", target), failure(target, "-"));

    assertThat(box.rows("select path from stats_pages")).containsExactly(page);
    assertThat(box.rows("select path from stats_failures")).containsExactly(page);
    assertThat(box.rows("select path from stats_files"))
        .isNotEmpty()
        .noneMatch(path -> path.contains("secret"));
  }

  @ParameterizedTest
  @CsvSource({
    "/p?id=3;token=secret, /p?id=3",
    "/cart%3Bjsessionid%3Dsecret?id=3, /cart?id=3",
    "/(S(secret))/cart%3bSID=secret, /cart",
    "/wiki/Steins%3BGate, /wiki/Steins%3BGate",
    "/(S(secret))/cart, /cart",
    "/shop/(X(1)S(secret))/cart, /shop/cart",
    "/shop/%28S%28secret%29%29/cart, /shop/cart",
    "/(S(secret))/%28S%28secret%29%29/cart?id=3, /cart?id=3",
    "/a_(b)/(S(secret))/cart, /a_(b)/cart",
    "/wiki/%28Mercury%29/, /wiki/%28Mercury%29/",
    "?next=/secret, /",
    "/wiki/Mercury_(planet)/, /wiki/Mercury_(planet)/"
  })
  void theLinkingPageHasNone(String target, String page) throws IOException {
    box.take("a.log", A, failure("/gone", "https://other.example" + target));

    assertThat(box.rows("select referrer_path from stats_broken_links")).containsExactly(page);
  }

  @ParameterizedTest
  @CsvSource({
    "/cart;jsessionid=secret?id=7, /cart?id=7",
    "/%28S%28secret%29%29/cart, /cart",
    "/cart%3Bjsessionid%3Dsecret, /cart",
    "/app;jsessionid=secret!h/cart?id=7, /app#/cart?id=7",
    "/app!h!x/cart, /app#!/cart",
    "/back!haccess_token=secret, /back",
    "/back!h/token=secret?id=secret, /back",
    "/item?a=1!htop!nid=secret, /item"
  })
  void aPageFromTheTagHasNone(String reported, String page) throws IOException {
    String beacon = Sandbox.view("10:00:00", "/_footfall?ff_page=" + reported);
    String log = beacon + beacon.replace(" HTTP", "&ff_event=buy HTTP");

    box.run(
        "import",
        box.write("a.log", log.replace("GET", "POST")),
        "--config",
        box.write("footfall.yaml", "pageviews: {from_tag: true}"));

    assertThat(box.rows("select path from stats_pages union all select path from events"))
        .map(path -> path.replace("\"", ""))
        .containsExactly(page, page);
  }

  @Test
  void aCampaignAndItsTermHaveNone() throws IOException {
    box.take(
        "a.log",
        Sandbox.view("10:00:00", "/?utm_term=red+hat;sid=secret&utm_campaign=May?t=secret"));

    assertThat(box.rows("select keyword, campaign from visits")).containsExactly("red hat,May");
  }

  @Test
  void aSessionIdStaysInTheQueryThroughARebuild() throws IOException {
    box.take("a.log", Sandbox.view("10:00:00", "/cart;jsessionid=A1?id=7"));
    List<String> imported = box.rows("select path, query from hits");

    box.run("rebuild");

    assertThat(imported).containsExactly("/cart,id=7&jsessionid=A1");
    assertThat(box.rows("select path, query from hits")).isEqualTo(imported);
  }

  @Test
  void aFragmentHidesNoExtensionAndStaysInTheQueryThroughARebuild() throws IOException {
    box.take(
        "a.log",
        Sandbox.view("10:00:00", "/font.eot#iefix"),
        Sandbox.view("10:00:01", "/cart;sid=A1#/pay?step=2"));
    String query = "select path, query, kind from hits order by hit_time";
    List<String> imported = box.rows(query);

    box.run("rebuild");

    assertThat(imported)
        .containsExactly("/font.eot,\"#iefix\",asset", "/cart,sid=A1#/pay?step=2,page");
    assertThat(box.rows(query)).isEqualTo(imported);
  }

  private static String failure(String target, String referrer) {
    return Sandbox.line(
        "192.0.2.1", "10/Mar/2025:10:05:00 +0000", target, 404, referrer, Sandbox.FIREFOX);
  }
}
