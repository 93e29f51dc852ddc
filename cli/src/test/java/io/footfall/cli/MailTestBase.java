package io.footfall.cli;

import static java.util.stream.Collectors.joining;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.Address;
import jakarta.mail.BodyPart;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A GreenMail on loopback, and a warehouse in a zone where it is now about noon. */
@SuppressWarnings("TimeInStaticInitializer") // the day stays the same for eleven hours
abstract class MailTestBase extends SandboxTestBase {
  static final String LOOPBACK = "127.0.0.1";
  static final ZoneOffset ZONE =
      ZoneOffset.ofHours(12 - Instant.now().atOffset(ZoneOffset.UTC).getHour());
  static final LocalDate TODAY = LocalDate.now(ZONE);

  /** So long that only lines finish a period. */
  static final String PATIENT = "wait: 9999h";

  static final String DAILY = "subscriptions: [{to: [ops@example.com]}]";

  /** A mail as its reader sees it. {@code text} has its white space folded. */
  record Mail(
      MimeMessage message, String to, String subject, String text, String html, String pdf) {
    static Mail of(MimeMessage message) throws IOException, MessagingException {
      Multipart parts = (Multipart) message.getContent();
      Multipart body = (Multipart) parts.getBodyPart(0).getContent();
      BodyPart attachment = parts.getBodyPart(1);
      return new Mail(
          message,
          Stream.of(message.getAllRecipients()).map(Address::toString).collect(joining(",")),
          message.getSubject(),
          body.getBodyPart(0).getContent().toString().replaceAll("\\s+", " "),
          body.getBodyPart(1).getContent().toString(),
          new Pdf(attachment.getInputStream().readAllBytes()).text());
    }
  }

  GreenMail server;
  String config;
  private int logs;

  @BeforeEach
  void startServer() {
    server = start(ServerSetup.PROTOCOL_SMTP);
  }

  @AfterEach
  void stopServer() {
    server.stop();
  }

  static GreenMail start(String protocol) {
    ServerSetup setup = new ServerSetup(0, LOOPBACK, protocol);
    setup.setServerStartupTimeout(60_000);
    GreenMail started = new GreenMail(setup);
    started.start();
    return started;
  }

  static String plain(int port) {
    return "host: %s, port: %d, security: none".formatted(LOOPBACK, port);
  }

  void configure(String report) throws IOException {
    configure(report, plain(server.getSmtp().getPort()));
  }

  void configure(String report, String mail, String... more) throws IOException {
    config =
        box.write(
            "footfall.yaml",
            "site: example.com\ntimezone: '%s'\nreport: {%s}\nmail: {from: Footfall <footfall@example.com>, %s}\n%s"
                .formatted(ZONE, report, mail, String.join("\n", more)));
  }

  static LocalDate daysAgo(int days) {
    return TODAY.minusDays(days);
  }

  static String hit(LocalDate day, String clock, String path, int status) {
    String date = DateTimeFormatter.ofPattern("dd/MMM/yyyy", Locale.US).format(day);
    String offset = DateTimeFormatter.ofPattern("xx", Locale.US).format(ZONE);
    return Sandbox.line(
        "192.0.2.1", date + ":" + clock + " " + offset, path, status, "-", Sandbox.FIREFOX);
  }

  /** So many hits in the last minutes of a day. */
  static String hits(LocalDate day, int count, int status) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> hit(day, "23:%02d:00".formatted(30 + i % 30), "/" + status + "/" + i, status))
        .collect(joining());
  }

  static String views(LocalDate day, int count) {
    return hits(day, count, 200);
  }

  void take(String... lines) throws IOException {
    box.run("import", box.write(logs++ + ".log", lines), "--config", config);
  }

  Sandbox.Result mailDue() {
    return box.run("report", "--due", "--config", config);
  }

  Sandbox.Result attemptDue() {
    return box.attempt("report", "--due", "--config", config);
  }

  /** The mails since the last call, by recipient and then in the order of arrival. */
  List<Mail> newMails() throws Exception {
    List<Mail> mails = new ArrayList<>();
    for (MimeMessage message : server.getReceivedMessages()) {
      mails.add(Mail.of(message));
    }
    server.purgeEmailFromAllMailboxes();
    mails.sort(Comparator.comparing(Mail::to));
    return mails;
  }

  static String subject(Object period) {
    return "example.com, " + period;
  }
}
