package io.footfall.cli;

import static io.footfall.cli.Sandbox.FIREFOX;
import static io.footfall.cli.Sandbox.line;
import static io.footfall.cli.Sandbox.view;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The definitions of time, client, site and page, from a log to the tables that users read. */
class DefinitionsTest extends SandboxTestBase {
  private static final String TEN = "10/Mar/2025:10:00:00 +0000";

  @Test
  void aVisitAcrossOffsetsIsOnOneDayAndHourInEveryTable() throws IOException {
    String log =
        box.write(
            "access.log",
            line("192.0.2.1", "11/Mar/2025:04:00:00 +0545", "/a", 200, "-", FIREFOX),
            line("192.0.2.1", "10/Mar/2025:15:20:00 -0700", "/b", 200, "-", FIREFOX));

    String summary =
        box.run("import", log, "--config", box.write("s.yaml", "timezone: Asia/Shanghai")).out();

    assertThat(summary).contains("2025-03-11 (Asia/Shanghai)");
    assertThat(box.rows("select start_time, duration_seconds from visits"))
        .containsExactly("2025-03-10 22:15:00,300");
    assertThat(
            box.rows(
                "select day, hour from hits union select day, hour from pageviews union select day,"
                    + " hour from visits union select day, hour from stats_hourly"))
        .containsExactly("2025-03-11,6");
  }

  @Test
  void midnightEndsAVisitButNotAVisitor() throws IOException {
    String summary =
        box.take(
                "access.log",
                view("23:55:00", "/a"),
                view("00:05:00", "/b").replace("10/Mar", "11/Mar"))
            .out();

    assertThat(summary).containsPattern("Visitors +1 ").containsPattern("Visits +2 ");
    assertThat(box.rows("select visitors from stats_daily")).containsExactly("1", "1");
    assertThat(box.rows("select visits, visitors from stats_monthly")).containsExactly("2,1");
  }

  @Test
  void anImpossibleDateIsRejectedWithItsFileAndLine() throws IOException {
    box.take(
        "access.log",
        A,
        A.replace("10/Mar", "31/Feb"),
        A.replace("2025", "1989"),
        A.replace("2025", "2101"));

    assertThat(box.rows("select parse_filename(file), line_number, reason from rejects order by 2"))
        .containsExactly(
            "access.log,2,bad_time",
            "access.log,3,year_out_of_range",
            "access.log,4,year_out_of_range");
  }

  @Test
  void onlyATrustedProxyCanNameTheClient() throws IOException {
    box.take(
        "access.log",
        forwarded("10.0.0.1", "192.0.2.99, 203.0.113.6"),
        forwarded("10.0.0.1", "-"),
        forwarded("10.0.0.1", "unknown, 2001:db8::7"),
        forwarded("203.0.113.7", "192.0.2.99"));

    assertThat(box.rows("select ip from hits order by line_number"))
        .containsExactly("203.0.113.6", "10.0.0.1", "2001:db8::7", "203.0.113.7");
  }

  @Test
  void assetsDownloadsHeadsAndRedirectsAreHitsButNoViews() throws IOException {
    String part = line("192.0.2.1", TEN, "/guide.pdf", 206, "-", FIREFOX);
    box.take(
        "access.log",
        A,
        view("10:00:00", "/site.CSS?v=7"),
        part,
        part,
        A.replace("GET", "HEAD"),
        line("192.0.2.1", TEN, "/old", 301, "-", FIREFOX));

    assertThat(box.rows("select hits, pageviews from stats_daily")).containsExactly("6,1");
    assertThat(box.rows("select path, downloads, hits, bytes from stats_downloads"))
        .containsExactly("/guide.pdf,1,2,1024");
  }

  @Test
  void aPageKeepsWhatChoosesContentAndAFeedIsNoPage() throws IOException {
    box.take(
        "access.log",
        view("10:00:00", "/?p=12"),
        view("10:00:01", "/?p=13"),
        view("10:00:02", "/?feed=rss2"),
        view("10:00:03", "/reset?token=abc"));

    assertThat(box.rows("select path from stats_pages order by 1"))
        .containsExactly("/?p=12", "/?p=13", "/reset");
    assertThat(box.rows("select query from hits where kind = 'feed'")).containsExactly("feed=rss2");
  }

  @Test
  void aSecondCampaignNeitherStartsAVisitNorTakesTheCredit() throws IOException {
    box.take(
        "access.log",
        view("10:00:00", "/a?utm_campaign=spring"),
        view("10:05:00", "/b?utm_campaign=summer"));

    assertThat(box.rows("select campaign, pageviews from visits")).containsExactly("spring,2");
  }

  @Test
  void sitesInOneLogOrOneFolderShareNoVisitorAndReferEachOther() throws IOException {
    box.take(
        "shared.log",
        "WWW.Example.com:443 " + referred("https://WWW.example.com/b"),
        "example.org " + referred("https://example.com/b"));
    box.run("import", box.write("own.log", A), "--site", "example.net");

    assertThat(box.rows("select site, channel from visits order by 1"))
        .containsExactly("example.com,internal", "example.net,direct", "example.org,referral");
    assertThat(box.rows("select count(distinct visitor_id) from visitor_days"))
        .containsExactly("3");
  }

  @Test
  void hostsSetForOneSiteLeaveTheOthersToInference() throws IOException {
    String log =
        box.write(
            "shared.log",
            "example.com " + referred("https://shop.example.net/x"),
            "example.org " + referred("https://shop.example.net/x"),
            "example.edu " + referred("https://alias.example.edu/a"));
    String settings = "hosts: [{site: example.com, hosts: ['*.example.net']}]";

    box.run("import", log, "--config", box.write("s.yaml", settings));

    assertThat(box.rows("select site, channel from visits order by 1"))
        .containsExactly("example.com,internal", "example.edu,internal", "example.org,referral");
  }

  private static String forwarded(String peer, String chain) {
    return line(peer, TEN, "/a", 200, "-", FIREFOX).replace("\n", " \"" + chain + "\"\n");
  }

  private static String referred(String referrer) {
    return line("192.0.2.1", TEN, "/a", 200, referrer, FIREFOX);
  }
}
