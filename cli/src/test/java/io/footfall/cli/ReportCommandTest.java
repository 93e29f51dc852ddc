package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.mail.Multipart;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandTest extends MailTestBase {
  @Test
  void choosesSiteAndDaysAndCountsVisitorsOnce() throws Exception {
    configure("");
    take(
        on("2025-02-28", 8),
        on("2025-03-09", 4),
        on("2025-03-10", 2),
        on("2025-03-16", 3),
        views(daysAgo(1), 7));
    box.run("import", box.write("other.log", on("2025-03-10", 1)), "--site", "example.org");

    assertThat(report("--day", "2025-03-10"))
        .contains(
            "example.com, example.org, 2025-03-10", "Visitors 2 +100.0%", "Page views 3 -25.0%");
    assertThat(report("--site", "example.com", "--week", "2025-W11"))
        .isEqualTo(report("--site", "https://www.example.com/", "--week", "2025-03-16"))
        .contains("Visitors 1 no change", "Visits 2 +100.0%", "Page views 5 +25.0%")
        .contains("against 2025-03-03 to 2025-03-09");
    assertThat(report("--site", "example.com", "--month", "2025-03"))
        .contains("Visitors 1 ", "Page views 9 +12.5%", "against 2025-02-01 to 2025-02-28");
    assertThat(report("--from", "2025-03-10", "--to", "2025-03-11"))
        .contains("Bounce rate 50.0% +50.0 points", "against 2025-03-08 to 2025-03-09");
    assertThat(report("--from", "2025-03-10", "--site", "example.com")).contains("Page views 12 ");
    assertThat(report("--day", "last")).contains("Page views 7 Bounce").doesNotContain("against");
    assertThat(report("--day", "2025-03-11")).contains("Page views 0 -100.0%");

    Path out = box.folder.resolve("all.pdf");
    assertThat(report("--out", out.toString())).contains("Page views 25 ");
    assertThat(Files.readAllBytes(out)).startsWith((byte) '%', (byte) 'P', (byte) 'D', (byte) 'F');
    assertThat(box.attempt("report", "--site", "example.net").err())
        .contains("name one of example.com, example.org");
    assertThat(box.attempt("report", "--out", out + "/x.pdf").err()).startsWith("Cannot write");
  }

  @Test
  void strangersTextStaysTextInHeadersBodyAndPdf() throws Exception {
    configure("");
    String site = "<b>'; --=?utf-8?q?=0d=0a?=é\"";
    String log =
        box.write(
            "access.log",
            Stream.of(
                    "/<b>x</b>",
                    "/';%20--",
                    "/=1+1",
                    "/a%0D%0ABcc:x@example.org",
                    "/r?token=secret")
                .map(
                    path -> hit(daysAgo(1), "23:50:00", path, 200).replace("192.0.2.1", "10.0.0.1"))
                .toArray(String[]::new));
    box.run("import", log, "--site", site, "--config", config);

    report("--site", site, "--mail", "Zoë <zoe@exämple.com>");

    List<Mail> mails = newMails();
    assertThat(mails).hasSize(1);
    Mail mail = mails.get(0);
    assertThat(mail.to()).endsWith("<zoe@xn--exmple-cua.com>");
    assertThat(mail.subject()).startsWith("<b>'; --=%3Futf-8?q?=0d=0a?=é\"");
    assertThat(((Multipart) mail.message().getContent()).getBodyPart(1).getFileName())
        .matches("[a-z0-9.-]+\\.pdf");
    for (String shown : List.of(mail.text(), mail.pdf())) {
      assertThat(shown)
          .contains(site, "/<b>x</b>", "/'; --", "/=1+1", "/a%0D%0ABcc", "X-Forwarded-For")
          .doesNotContain("secret");
    }
    assertThat(mail.html())
        .contains("/&lt;b&gt;x&lt;/b&gt;", "/&#39;; --", "/=1+1", "X-Forwarded-For")
        .doesNotContain("<b>", "secret");
  }

  @Test
  void aMailOnRequestGoesToTheSubscribersAndNamesTheGaps() throws Exception {
    configure(
        "subscriptions: [{to: ops@example.com, site: example.com}, {to: all@example.com}]",
        plain(server.getSmtp().getPort()),
        "inputs: [{path: a.log, server: web1}, {path: b.log, server: web2}, {path: c.log, server:"
            + " web3}]");
    box.write("a.log", views(daysAgo(4), 1), views(daysAgo(2), 1), views(daysAgo(1), 1));
    box.write("b.log", hits(daysAgo(4), 30, 304), hits(daysAgo(1), 30, 304));
    box.write("c.log", views(daysAgo(30), 1));
    box.run("import", "--config", config);

    report(
        "--site",
        "example.com",
        "--from",
        daysAgo(4).toString(),
        "--to",
        daysAgo(1).toString(),
        "--mail");

    List<Mail> mails = newMails();
    assertThat(mails).extracting(Mail::to).containsExactly("ops@example.com");
    assertThat(mails.get(0).text())
        .contains(
            "No lines have arrived for " + daysAgo(3) + ".",
            "No line came from the server web2 for " + daysAgo(2) + ",",
            "No line has come from the server web3, so")
        .doesNotContain("web1");
    assertThat(box.attempt("report", "--mail", "nobody", "b@example.com").status()).isEqualTo(1);
    assertThat(newMails()).extracting(Mail::to).containsExactly("b@example.com");
  }

  @ParameterizedTest
  @CsvSource({
    "--day 2025-02-30, give a date",
    "--week 2025-W54, 2025-W11 or last",
    "--month March, 2025-03 or last",
    "--day last --week last, two periods",
    "--from 2025-03-02 --to 2025-03-01, the earlier day",
    "--to a@example.com, recipients follow --mail",
    "--due --day last, report.subscriptions says",
    "--mail a@example.com, set mail.host",
    "--source mysql, set mysql.url"
  })
  void wrongUsageIsNamed(String arguments, String cure) {
    Sandbox.Result result = box.attempt(("report " + arguments).split(" ", -1));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(cure);
  }

  private static String on(String day, int views) {
    return views(LocalDate.parse(day), views);
  }

  private String report(String... options) {
    return box.run(Stream.concat(Stream.of("report"), Stream.of(options)).toArray(String[]::new))
        .out()
        .replaceAll("\\s+", " ");
  }
}
