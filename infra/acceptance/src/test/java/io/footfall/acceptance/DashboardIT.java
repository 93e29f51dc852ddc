package io.footfall.acceptance;

import static io.footfall.acceptance.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The dashboard as its reader meets it: in Chromium, from {@code footfall serve}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardIT {
  private static final String PASSWORD = "for-this-test-alone";
  private static final String FIREFOX =
      "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
  private static final String CHROME =
      "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)"
          + " Chrome/126.0.0.0 Safari/537.36";
  private static final String MARKUP = "/<b>bold</b>{a|b}<img/src=x>";
  private static final String BOTH_WEEKS = "?from=2025-03-03&to=2025-03-16";
  private static final String SECOND_WEEK = "?from=2025-03-10&to=2025-03-16";

  @TempDir static Path folder;
  private static Shell shell;
  private static Served server;
  private static Browser browser;
  private static String home;

  /** One page a minute, from noon. */
  private static String visit(String client, String agent, String day, String... pages) {
    return IntStream.range(0, pages.length)
        .mapToObj(
            step ->
                "%s - - [%s:12:%02d:00 +0000] \"GET %s HTTP/1.1\" 200 1000 \"-\" \"%s\"\n"
                    .formatted(client, day, step, pages[step], agent))
        .collect(joining());
  }

  private static void logNow(String client, String page, int status) throws IOException {
    Files.writeString(
        folder.resolve("now.log"), Served.lineOfNow(client, page, status), CREATE, APPEND);
  }

  @BeforeAll
  static void serve() throws IOException {
    String american = "8.8.8.8";
    String[] articles = IntStream.range(0, 8).mapToObj(n -> "/news/" + n).toArray(String[]::new);
    String[] awkward = {MARKUP, "/%E4%B8%AD%E6%96%87/%D7%A9%D7%9C", "/" + "long".repeat(200)};
    Files.writeString(
        folder.resolve("access.log"),
        visit(american, FIREFOX, "03/Mar/2025", articles)
            + visit(american, FIREFOX, "10/Mar/2025", "/", "/cart", "/pay", "/thanks")
            + visit("141.1.1.1", CHROME, "10/Mar/2025", "/", "/cart", "/pay")
            + visit("141.1.1.2", CHROME, "11/Mar/2025", "/cart")
            + visit("141.1.1.3", CHROME, "11/Mar/2025", "/cart")
            + visit("8.8.4.4", FIREFOX, "16/Mar/2025", awkward)
            + "no hit\n");
    Files.writeString(
        folder.resolve("footfall.yaml"),
        """
        site: example.com
        goals: {Bought: /thanks}
        funnels: {Checkout: [/cart, /pay, Bought]}
        """);
    logNow("141.1.1.1", "/first", 200);
    shell = new Shell(folder).with("FOOTFALL_DASHBOARD_PASSWORD", PASSWORD);
    shell.footfall("import", "access.log").succeeded();
    server = new Served(shell, "--follow", "now.log");
    browser = new Browser(folder);
    home = server.root.toString();
    browser.open(home);
    logIn(PASSWORD);
    eventually(() -> assertThat(browser.texts(".tiles")).isNotEmpty());
  }

  @AfterAll
  static void stop() {
    try {
      if (browser != null) {
        browser.close();
      }
    } finally {
      server.close();
    }
  }

  @AfterEach
  void thePageAskedOnlyItsServerAndHadNoError() {
    assertThat(browser.requests()).isNotEmpty().allMatch(url -> url.startsWith(home));
    assertThat(browser.complaints()).isEmpty();
  }

  private static void logIn(String password) {
    browser.find("#password").sendKeys(password, Keys.ENTER);
  }

  private static String figure(String id) {
    return String.join("", browser.texts("[data-figure=%s] .value".formatted(id)));
  }

  private static List<String> labels(String panel) {
    return browser.texts("#%s tbody th".formatted(panel));
  }

  @Test
  void theRangeIsChosenSteppedAndKeptInTheHistory() {
    browser.open(home + BOTH_WEEKS);
    assertThat(figure("visits")).isEqualTo("6");
    assertThat(figure("visitors")).isEqualTo("5");

    browser.click(".range summary");
    browser.click(".presets button", "Last 7 days");
    assertThat(browser.url()).isEqualTo(home + SECOND_WEEK);
    assertThat(figure("visits")).isEqualTo("5");

    browser.click("[aria-label='Previous period']");
    assertThat(browser.url()).endsWith("?from=2025-03-03&to=2025-03-09");
    assertThat(figure("visits")).isEqualTo("1");

    browser.script("history.back()");
    eventually(() -> assertThat(figure("visits")).isEqualTo("5"));
    browser.script("history.forward()");
    eventually(() -> assertThat(figure("visits")).isEqualTo("1"));

    browser.click(".range summary");
    browser.find("[name=from]").sendKeys("03112025");
    browser.find("[name=to]").sendKeys("03122025");
    browser.click(".range form button");
    assertThat(browser.url()).endsWith("?from=2025-03-11&to=2025-03-12");
    assertThat(figure("visits")).isEqualTo("2");
  }

  @Test
  void wholeMonthsStepByMonths() {
    browser.open(home + "?from=2025-04-01&to=2025-04-30");
    assertThat(browser.texts(".message h2")).containsExactly("No hits on these days");
    browser.click("[aria-label='Previous period']");
    assertThat(browser.url()).endsWith("?from=2025-03-01&to=2025-03-31");
    assertThat(figure("visits")).isEqualTo("6");
  }

  @Test
  void aComparisonShowsThePeriodBefore() {
    browser.open(home + SECOND_WEEK);
    browser.click("#toolbar button", "Compare");
    assertThat(browser.texts("[data-figure=visits] dd")).containsExactly("5", "+400.0% was 1");
    assertThat(browser.texts("#trend path[stroke-dasharray]")).hasSize(1);
  }

  @Test
  void aRiseFromNothingIsColouredLikeAnyOther() {
    browser.open(home + SECOND_WEEK + "&filter=country:DE");
    browser.click("#toolbar button", "Compare");
    assertThat(browser.texts("[data-figure=visits] .good")).containsExactly("up from 0");
  }

  @Test
  void aClickOnTheTrendZoomsIn() {
    browser.open(home + BOTH_WEEKS);
    browser.clickAt("#trend footfall-chart", 0.615, 0.5);
    assertThat(browser.url()).endsWith("?from=2025-03-11&to=2025-03-11");
    assertThat(browser.texts("#trend svg text")).contains("00:00");
  }

  @Test
  void aClickFiltersEveryViewUntilItsChipIsRemoved() {
    browser.open(home + BOTH_WEEKS);
    browser.click("#countries tbody th", "Germany");
    assertThat(browser.url()).endsWith("filter=country:DE");
    assertThat(figure("visits")).isEqualTo("3");

    browser.click("nav a", "Audience");
    assertThat(labels("browsers")).containsExactly("Chrome");
    browser.click(".chip", "Country: Germany");
    assertThat(labels("browsers")).containsExactlyInAnyOrder("Chrome", "Firefox");

    browser.clickAt("#countries footfall-chart", 0.2, 0.3);
    assertThat(browser.texts(".chip")).containsExactly("Country: United States");
    assertThat(labels("browsers")).containsExactly("Firefox");

    browser.clickAt("#weekday_hours footfall-chart", 0.535, 0.07);
    assertThat(browser.url()).endsWith("filter=country:US&filter=weekday:1&filter=hour:12");
  }

  @Test
  void aLateAnswerDoesNotReplaceANewerOne() {
    browser.open(home + BOTH_WEEKS);
    // The first answer arrives whole, but is handed to the page only after the second.
    browser.script(
        """
        const real = fetch;
        window.fetch = async (url, options) => {
          if (!url.includes("views/content")) return real(url, options);
          const body = await (await real(url)).json();
          await new Promise(release => window.release = release);
          return {ok: true, json: async () => body};
        };
        document.querySelector("nav [href*=content]").click();
        """);
    eventually(() -> assertThat(browser.script("return !!window.release")).isEqualTo(true));
    browser.click("nav a", "Retention");
    browser.script("release(); return new Promise(done => setTimeout(done))");
    assertThat(browser.texts("#cohorts tbody tr:first-child td"))
        .containsExactly("1", "100.0%", "100.0%");
  }

  @Test
  void aFunnelShowsItsStepsAndDropOff() {
    browser.open(home + BOTH_WEEKS + "&view=conversions");
    assertThat(browser.texts(".funnel .name")).containsExactly("/cart", "/pay", "Bought");
    assertThat(browser.texts(".funnel b")).containsExactly("4", "2", "1");
    assertThat(browser.texts(".funnel .drop"))
        .containsExactly("2 dropped off (50.0%)", "1 dropped off (50.0%)");
  }

  @Test
  void aPageIsChosenForThePathsAndAVisitForItsClickstream() {
    browser.open(home + BOTH_WEEKS + "&view=paths");
    assertThat(browser.texts(".sides b")).containsExactly("/cart");
    browser.click("#pages tbody th", "/pay");
    assertThat(browser.texts("#paths svg text"))
        .anyMatch(label -> label.matches("2 .*/cart.?"))
        .anyMatch(label -> label.matches("1 .*/thanks.?"));

    browser.open(home + "?view=visits&from=2025-03-10&to=2025-03-10&filter=country:DE");
    browser.click("#visits tbody th");
    assertThat(browser.texts(".clickstream bdi")).containsExactly("/", "/cart", "/pay");
  }

  @Test
  void tablesGrowAndAreDownloaded() throws IOException {
    browser.open(home + BOTH_WEEKS + "&view=content");
    assertThat(labels("pages")).hasSize(10);
    browser.click("#pages a", "Show more");
    assertThat(labels("pages")).hasSize(15);

    browser.open(home + BOTH_WEEKS + "&view=content&filter=country:DE");
    browser.click("#pages a", "CSV");
    assertThat(Files.readAllLines(browser.downloaded(".csv")))
        .hasSize(4)
        .element(1)
        .asString()
        .startsWith("\"/cart\",3,");

    browser.click("#toolbar a", "PDF");
    try (PDDocument pdf = Loader.loadPDF(browser.downloaded(".pdf").toFile())) {
      assertThat(new PDFTextStripper().getText(pdf))
          .contains("Germany", "/cart")
          .doesNotContain("/thanks");
    }
  }

  @Test
  void markupFromTheLogStaysText() {
    browser.open(home + "?view=paths&from=2025-03-16&to=2025-03-16");
    browser.click("#pages tbody th", MARKUP);
    assertThat(browser.texts(".sides b")).containsExactly(MARKUP);

    browser.find("form.page input").clear();
    browser.find("form.page input").sendKeys("/中文/של", Keys.ENTER);
    browser.settle();
    String label = "1 · \u2068" + MARKUP + "\u2069";
    browser.pointAt(browser.find("#paths svg text", label));
    eventually(() -> assertThat(browser.texts(".tip strong")).containsExactly(MARKUP));

    browser.open(home + BOTH_WEEKS + "&filter=page:" + URLEncoder.encode(MARKUP, UTF_8));
    assertThat(browser.texts(".chip")).containsExactly("Page: " + MARKUP);
    assertThat(figure("visits")).isEqualTo("1");
  }

  @Test
  void theKeyboardReachesFiltersTablesAndTheRange() {
    browser.open(home + BOTH_WEEKS);
    browser.press(Keys.TAB, Keys.ENTER);
    browser.tabTo("Table of Traffic");
    browser.press(Keys.ENTER);
    assertThat(browser.texts("#trend tbody tr")).hasSize(14);
    assertThat(browser.focused()).isEqualTo("Chart of Traffic");

    browser.open(home + BOTH_WEEKS);
    browser.tabTo("/pay");
    browser.press(Keys.ENTER);
    assertThat(figure("visits")).isEqualTo("2");
    assertThat(browser.focused()).isEqualTo("/pay");
    assertThat(browser.find(":focus").getCssValue("outline-style")).isEqualTo("solid");

    browser.open(home + BOTH_WEEKS);
    browser.tabTo("Previous period");
    browser.press(Keys.TAB, Keys.ENTER, Keys.TAB);
    assertThat(browser.focused()).isEqualTo("Latest day");
    browser.press(Keys.ENTER);
    assertThat(figure("visits")).isEqualTo("1");
    assertThat(browser.focused()).isEqualTo("16 Mar 2025");
  }

  @Test
  void everyViewFitsAPhoneInTheDark() {
    browser.open(home + BOTH_WEEKS);
    browser.emulate(360, "dark");
    try {
      assertThat(browser.find("html").getCssValue("background-color")).contains("16, 20, 27");
      List<String> views = browser.texts("nav a");
      assertThat(views).hasSizeGreaterThan(10);
      for (String view : views) {
        browser.click("nav a", view);
        assertThat(browser.texts("nav [aria-current]")).containsExactly(view);
        assertThat(browser.texts("main section")).as(view).isNotEmpty();
        assertThat((Long) browser.script("return document.documentElement.scrollWidth"))
            .as(view)
            .isLessThanOrEqualTo(360);
        assertThat(browser.texts("a[href*='://']:not([href^='./'], [href^='api/'])"))
            .containsExactly("IP Geolocation by DB-IP");
      }
    } finally {
      browser.emulate(1280, "light");
    }
  }

  @Test
  void theLiveViewFollowsARotatedLogInPlaceUntilItIsPaused() throws IOException {
    browser.open(home + "?view=live");
    eventually(() -> assertThat(labels("live_pages")).containsExactly("/first"));
    browser.tabTo("Table of Errors per minute");
    browser.script(
        "window.kept = [document.activeElement, document.querySelector('footfall-chart')]");

    Files.move(folder.resolve("now.log"), folder.resolve("now.log.1"));
    logNow("8.8.8.8", MARKUP, 200);
    logNow("8.8.8.8", "/broken", 500);

    eventually(() -> assertThat(figure("errors")).isEqualTo("1"));
    assertThat(figure("visitors_now")).isEqualTo("2");
    assertThat(labels("live_pages")).containsExactly(MARKUP, "/first");
    assertThat(labels("live_countries")).containsExactly("Germany", "United States");
    assertThat(browser.texts("#live_visits tbody td:nth-child(2)"))
        .containsExactly(MARKUP, "/first");
    assertThat(browser.script("return kept.every(it => it.isConnected)")).isEqualTo(true);
    browser.press(Keys.ENTER);
    assertThat(browser.texts("#live_errors tbody td:last-child")).hasSize(30).containsOnlyOnce("1");

    browser.click("#toolbar button", "Pause");
    logNow("8.8.8.8", "/later", 200);
    browser.script("return new Promise(done => setTimeout(done, 2000))");
    assertThat(figure("hits")).isEqualTo("3");
    browser.press(Keys.ENTER);
    eventually(() -> assertThat(figure("hits")).isEqualTo("4"));
    browser.click("nav a", "Overview");
  }

  @Test
  void aWrongAddressSaysWhyAndOffersAWayOut() {
    browser.open(home + BOTH_WEEKS + "&filter=colour:red");
    assertThat(browser.texts("[role=alert]")).singleElement().asString().contains("colour");
    assertThat(browser.complaints()).singleElement().asString().contains("400");
    browser.click(".chip");
    assertThat(figure("visits")).isEqualTo("6");
  }

  @Test
  @Order(Integer.MAX_VALUE) // it changes the data
  void aFinishedImportShowsUpByItselfAndItsSiteCanBeChosen() throws IOException {
    browser.open(home + "?from=2024-01-01&to=2024-01-01");
    assertThat(figure("pageviews")).isEmpty();
    Files.writeString(
        folder.resolve("old.log"), visit("192.0.2.1", CHROME, "01/Jan/2024", "/a", "/b"));
    shell.footfall("import", "--site", "other.example", "old.log").succeeded();
    eventually(() -> assertThat(figure("pageviews")).isEqualTo("2"));

    browser.open(home + "?from=2024-01-01&to=2025-03-16");
    assertThat(figure("visits")).isEqualTo("7");
    browser.find("select").sendKeys("o");
    eventually(() -> assertThat(figure("visits")).isEqualTo("1"));
    assertThat(browser.url()).endsWith("site=other.example");

    browser.open(home + "?from=2024-01-01&to=2025-03-16&filter=site:example.com&filter=hour:12");
    browser.find("select").sendKeys("o");
    assertThat(browser.url()).endsWith("filter=hour:12").doesNotContain("site:");
    eventually(() -> assertThat(figure("visits")).isEqualTo("1"));
  }

  @Test
  void theLoginKeepsOutAWrongPasswordAndReturnsToTheAddress() {
    browser.open(home);
    browser.find("header button", "Log out").click();
    eventually(() -> assertThat(browser.url()).startsWith(home + "login.html"));

    browser.open(home + SECOND_WEEK);
    logIn("not the password");
    eventually(() -> assertThat(browser.find("#refusal").getText()).contains("not the password"));
    logIn(PASSWORD);
    eventually(() -> assertThat(figure("visits")).isEqualTo("5"));
    assertThat(browser.url()).startsWith(home + SECOND_WEEK);
  }
}
