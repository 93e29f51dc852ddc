package io.footfall.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.footfall.store.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class DueMailTest extends MailTestBase {
  @Test
  void startsWithTheLatestFinishedDayAndThenMissesNone() throws Exception {
    configure(DAILY + ", " + PATIENT);
    take(views(daysAgo(9), 1), views(daysAgo(8), 2), views(daysAgo(7), 3), views(daysAgo(6), 4));

    assertThat(mailDue().out()).contains("Mailed", "ops@example.com");
    assertThat(mailDue().out()).isEqualTo("No mail is due.\n");
    assertThat(newMails())
        .singleElement()
        .satisfies(
            mail -> {
              assertThat(mail.subject()).isEqualTo(subject(daysAgo(7)));
              assertThat(mail.text()).contains("Page views 3 +50.0%", "against " + daysAgo(8));
              assertThat(mail.html()).contains(">3</td>", ">+50.0%</td>");
              assertThat(mail.pdf()).contains("Page views\n3\n+50.0%");
            });

    take(views(daysAgo(5), 1), views(daysAgo(4), 1), views(daysAgo(3), 1), views(daysAgo(7), 9));
    mailDue();
    assertThat(newMails())
        .extracting(Mail::subject)
        .containsExactly(subject(daysAgo(6)), subject(daysAgo(5)), subject(daysAgo(4)));
  }

  @Test
  void waitsForEachServerButNotForEver() throws Exception {
    String inputs = "inputs: [{path: a.log, server: web1}, {path: b.log, server: web2}]";
    String mail = plain(server.getSmtp().getPort());
    configure(DAILY + ", " + PATIENT, mail, inputs);
    String first = views(daysAgo(2), 2) + views(daysAgo(1), 2) + hit(TODAY, "00:00:00", "/", 200);
    String second = hit(daysAgo(2), "23:59:59", "/b", 200);
    box.write("a.log", first);
    box.write("b.log", second);
    box.run("import", "--config", config);
    mailDue();
    assertThat(newMails()).isEmpty();

    box.write("b.log", second, hit(daysAgo(1), "09:15:00", "/b", 200));
    box.run("import", "--config", config);
    mailDue();
    assertThat(newMails()).extracting(Mail::subject).containsExactly(subject(daysAgo(2)));

    configure(DAILY + ", wait: 14h", mail, inputs);
    mailDue();
    assertThat(newMails()).isEmpty();

    configure(DAILY + ", wait: 11h", mail, inputs);
    mailDue();
    List<Mail> mails = newMails();
    assertThat(mails).extracting(Mail::subject).containsExactly("[Warning] " + subject(daysAgo(1)));
    assertThat(mails.get(0).text())
        .startsWith("Warning: No line has come from the server web2 since " + daysAgo(1) + " 09:15")
        .doesNotContain("web1");
  }

  @Test
  void aLineFromTheFutureFinishesNothing() throws Exception {
    configure(DAILY + ", " + PATIENT);
    take(views(daysAgo(1), 1), views(TODAY.plusDays(1), 1), views(TODAY.plusDays(2), 1));

    assertThat(mailDue().out()).isEqualTo("No mail is due.\n");
  }

  @Test
  void daysWithNoLinesAreMailedAsSuch() throws Exception {
    configure(DAILY + ", " + PATIENT);
    take(views(daysAgo(5), 1), views(daysAgo(4), 1));
    mailDue();
    newMails();

    configure(DAILY + ", wait: 6h");
    // As if the subscription had begun before the collector died.
    Path record = box.data.resolve("mail/sent.json");
    Files.writeString(
        record, Files.readString(record).replaceFirst("\"since\":\\d+", "\"since\":0"));
    mailDue();
    mailDue();

    List<Mail> mails = newMails();
    String gap = daysAgo(3) + " to " + daysAgo(1);
    assertThat(mails)
        .extracting(Mail::subject)
        .containsExactly(subject(daysAgo(4)), "[Warning] " + subject(gap));
    assertThat(mails.get(1).text())
        .startsWith("Warning: No lines have arrived for " + gap)
        .contains("Hits 0 -100.0%");
    assertThat(mails.get(1).pdf()).contains("No lines were logged").doesNotContain("null", "proxy");
  }

  @Test
  void oldLogsBringOneMailForEachSubscriptionAndNoFlood() throws Exception {
    configure(
        """
        subscriptions: [{to: [d@example.com, D@example.com]}, {to: w@example.com, period: week},
          {to: m@example.com, site: www.example.com, period: month}, {to: d@example.com}]\
        """);
    take(views(LocalDate.parse("2025-02-03"), 1), views(LocalDate.parse("2025-03-12"), 2));

    mailDue();
    mailDue();

    assertThat(newMails())
        .extracting(Mail::to, mail -> mail.subject().replace("[Warning] ", ""))
        .containsExactly(
            tuple("d@example.com", subject("2025-03-12")),
            tuple("m@example.com", subject("2025-03-01 to 2025-03-31")),
            tuple("w@example.com", subject("2025-03-10 to 2025-03-16")));
  }

  @Test
  void aBadAddressOrSiteHoldsUpNobodyElse() throws Exception {
    configure(
        """
        subscriptions: [{to: x@example.com, site: exmaple.com},
          {to: [nobody, "a@example.com\\r\\nBcc: b@example.com", "c@example.com, d@example.com",
            "all: e@example.com;", ops@example.com]}]\
        """);
    take(views(daysAgo(1), 1));

    for (int run = 0; run < 2; run++) {
      Sandbox.Result result = attemptDue();
      assertThat(result.status()).isEqualTo(1);
      assertThat(result.err())
          .hasLineCount(5)
          .contains("site exmaple.com", "one of example.com", "\"nobody\" as a mail address");
    }
    assertThat(newMails()).extracting(Mail::to).containsExactly("ops@example.com");
  }

  @Test
  void aDomainIsNeverTakenForAnother() throws Exception {
    configure("subscriptions: [{to: [a@straße.example, b@bücher.example]}]");
    take(views(daysAgo(1), 1));

    assertThat(attemptDue().err()).hasLineCount(1).contains("a@straße.example", "xn--");
    assertThat(newMails()).extracting(Mail::to).containsExactly("b@xn--bcher-kva.example");
  }

  @Test
  void theRefusalOfANameWithACommaShowsHowToQuoteIt() throws Exception {
    configure(
        "subscriptions: [{to: ['Roe, Al <al@example.com>', '\"Doe, Jo\" <jo@example.com>']}]");
    take(views(daysAgo(1), 1));

    assertThat(attemptDue().err()).hasLineCount(1).contains("\"Doe, Jo\" <jo@example.com>");
    assertThat(newMails()).extracting(Mail::to).containsExactly("\"Doe, Jo\" <jo@example.com>");
  }

  @Test
  void aMailThatFailsHoldsBackNoLaterStep() throws Exception {
    configure("subscriptions: [{to: nobody}]");
    String log = box.write("access.log", views(daysAgo(1), 1));

    Sandbox.Result result = box.attempt("step", "daily", "--log", log, "--config", config);

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("\"nobody\" as a mail address");
    assertThat(result.out()).contains("Nothing is copied");
  }

  @Test
  void aFailureThatSeveralStepsMeetIsToldOnce() throws Exception {
    configure(DAILY + ", logo: missing.png");
    String log = box.write("access.log", views(daysAgo(1), 1));

    assertThat(box.attempt("run", log, "--config", config).err()).containsOnlyOnce("report.logo");
  }

  @Test
  void theMailOfOneSiteCountsNoLinesOfAnother() throws Exception {
    configure("subscriptions: [{to: all@example.com}, {to: one@example.com, site: example.com}]");
    take(views(daysAgo(1), 3), "junk\n".repeat(20));
    String other = box.write("other.log", hits(daysAgo(1), 754, 404));
    box.run("import", other, "--site", "other.example", "--config", config);

    mailDue();
    box.run("report", "--site", "example.com", "--mail", "--config", config);

    List<Mail> mails = newMails();
    assertThat(mails.get(0).text()).contains("could not be read: 20 of 777 lines");
    assertThat(mails.subList(1, mails.size()))
        .extracting(Mail::text)
        .hasSize(2)
        .allSatisfy(text -> assertThat(text).contains("could not be read.").doesNotContain("777"));
  }

  @Test
  void aLongPageCanBreakSoThatItsCountStaysInView() throws Exception {
    configure(DAILY);
    take(hit(daysAgo(1), "23:30:00", "/" + "long".repeat(15), 200));

    mailDue();

    assertThat(newMails().get(0).html()).contains("word-break:break-word\">/longlong");
  }

  @Test
  void saysWhenRejectsOrServerErrorsRiseAndNotWhenTheyAreAsUsual() throws Exception {
    configure(DAILY + ", " + PATIENT);
    take(
        views(daysAgo(5), 90),
        hits(daysAgo(5), 10, 503),
        views(daysAgo(4), 90),
        hits(daysAgo(4), 12, 500));
    take(views(daysAgo(3), 50), "junk\n".repeat(9));
    mailDue();
    assertThat(newMails()).extracting(Mail::subject).containsExactly(subject(daysAgo(4)));

    take(hits(daysAgo(3), 50, 502), views(daysAgo(2), 10), "more junk\n".repeat(40));
    mailDue();
    Mail mail = newMails().get(0);
    assertThat(mail.text())
        .startsWith(
            "Warning: Server errors (5xx) rose sharply on %s: 50 of 100 hits (50.0%%, against 10.9%% before)."
                .formatted(daysAgo(3)))
        .contains("could not be read since the last report: 40 of 100 lines (40.0%, against 3.4%");
    assertThat(mail.html()).containsSubsequence("rose sharply", "could not be read", "<h1");

    take(views(daysAgo(1), 10));
    mailDue();
    assertThat(newMails()).extracting(Mail::subject).containsExactly(subject(daysAgo(2)));
  }

  @Test
  void theReportStepWritesWhatIsDueAndLeavesItDue() throws Exception {
    configure(DAILY);
    take(views(daysAgo(1), 1));

    String out = box.run("step", "report", "--config", config).out();

    Path pdf = box.data.resolve("reports/footfall-all-sites-" + daysAgo(1) + ".pdf");
    assertThat(Disk.visibleFiles(pdf.getParent())).containsExactly(pdf);
    assertThat(out).contains(pdf.toString());
    assertThat(newMails()).isEmpty();
    mailDue();
    assertThat(newMails()).hasSize(1);
  }

  @Test
  void sitesWithLikeNamesEachKeepTheirReport() throws Exception {
    String longest = "a".repeat(80);
    List<String> sites =
        List.of("a-b", "a_b", "a--b", "all-sites", "商店", "博客", longest, longest + "b");
    configure(
        sites.stream()
            .map(", {to: [ops@example.com], site: %s}"::formatted)
            .collect(joining("", "subscriptions: [{to: [ops@example.com]}", "]")));
    for (int i = 0; i < sites.size(); i++) {
      String log = box.write(i + ".log", hit(daysAgo(1), "23:30:00", "/" + i, 200));
      box.run("import", log, "--site", sites.get(i), "--config", config);
    }

    box.run("step", "report", "--config", config);

    String day = "-" + daysAgo(1) + ".pdf";
    Path reports = box.data.resolve("reports");
    assertThat(Disk.visibleFiles(reports))
        .hasSize(sites.size() + 1)
        .allMatch(file -> file.getFileName().toString().matches("[a-z0-9._-]{1,140}"))
        .contains(reports.resolve("footfall-" + longest + day));
    assertThat(new Pdf(reports.resolve("footfall-a-b" + day)).title).startsWith("a-b");
    assertThat(new Pdf(reports.resolve("footfall-all-sites" + day)).title).contains("8 sites");
  }

  @Test
  void runMailsWhatIsDue() throws Exception {
    configure(DAILY);
    String log = box.write("access.log", views(daysAgo(1), 3));

    box.run("run", log, "--config", config);
    box.run("run", log, "--config", config);

    assertThat(newMails())
        .extracting(Mail::text)
        .singleElement()
        .asString()
        .contains("Page views 3 ");
  }

  @Test
  void withNoSubscriptionNothingIsDue() throws Exception {
    box.take("a.log", A);

    assertThat(box.run("report", "--due").out())
        .isEqualTo("No mail is due, as report.subscriptions names nobody.\n");
    assertThat(box.run("step", "report").out())
        .isEqualTo("No report is due, as report.subscriptions names nobody.\n");
  }
}
