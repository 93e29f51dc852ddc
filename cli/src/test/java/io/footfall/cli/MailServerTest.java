package io.footfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import com.icegreen.greenmail.util.ServerSetup;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;

/** What becomes of a due mail when the server, or the run itself, fails. */
class MailServerTest extends MailTestBase {
  private static final String PASSWORD = "sécret word";
  private static final String STORE_PASSWORD = "for-tests";

  @TempDir static Path keys;

  /** Each mail that SubEthaSMTP took, as its recipient, a line end and its text. */
  private final List<String> taken = new CopyOnWriteArrayList<>();

  private final List<Process> processes = new ArrayList<>();
  private final CountDownLatch arrived = new CountDownLatch(1);
  private final CountDownLatch answer = new CountDownLatch(1);
  private volatile boolean holdsAnswer;
  private volatile boolean holdsRecipient;
  private volatile boolean refuses;
  private SMTPServer subEtha;

  /** A certificate for 127.0.0.1, and so not for localhost. */
  @BeforeAll
  static void makeCertificate() throws Exception {
    keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:" + LOOPBACK);
    keytool("-exportcert", "-rfc", "-file", keys.resolve("ca.pem").toString());
    System.setProperty("greenmail.tls.keystore.file", keys.resolve("store").toString());
    System.setProperty("greenmail.tls.keystore.password", STORE_PASSWORD);
  }

  @AfterEach
  void stopTheRest() {
    answer.countDown();
    processes.forEach(Process::destroyForcibly);
    if (subEtha != null) {
      subEtha.stop();
    }
  }

  @Test
  void tlsNeedsATrustedCertificateOfThatNameAndTheRightPassword() throws Exception {
    server.stop();
    server = start(ServerSetup.PROTOCOL_SMTPS);
    server.setUser("footfall@example.com", "footfall", PASSWORD);

    failsUntilAllIsRight("security: tls, port: " + server.getSmtps().getPort());

    assertThat(newMails()).extracting(Mail::subject).containsExactly(subject(daysAgo(1)));
  }

  @Test
  void soDoesStartTls() throws Exception {
    int port =
        startSubEtha(
            builder()
                .startTlsSocketFactory(serverContext())
                .enableTLS()
                .requireTLS()
                .requireAuth()
                .authenticationHandlerFactory(
                    new EasyAuthenticationHandlerFactory(
                        (user, password, context) -> {
                          if (!user.equals("footfall") || !password.equals(PASSWORD)) {
                            throw new LoginFailedException();
                          }
                        })));

    failsUntilAllIsRight("port: " + port);

    assertThat(taken).singleElement().asString().contains("Subject: " + subject(daysAgo(1)));
  }

  private void failsUntilAllIsRight(String connection) throws IOException {
    String login = connection + ", user: footfall, host: ";
    String trust = ", ca_file: " + keys.resolve("ca.pem");
    configure(DAILY, login + LOOPBACK);
    take(views(daysAgo(1), 1));
    assertThat(refusal()).contains("no password", "FOOTFALL_MAIL_PASSWORD");

    box.environment.put("FOOTFALL_MAIL_PASSWORD", PASSWORD);
    assertThat(refusal()).contains("certificate is not trusted", "mail.ca_file");
    configure(DAILY, login + "localhost" + trust);
    assertThat(refusal()).contains("certificate is not trusted", "localhost");

    box.environment.remove("FOOTFALL_MAIL_PASSWORD");
    configure(DAILY, login + LOOPBACK + trust + ", password_file: password");
    box.write("password", "wrong\n");
    assertThat(refusal()).contains("refuses the login of footfall");

    box.write("password", PASSWORD + "\n");
    mailDue();
  }

  @Test
  void aFirstMailStaysDueWhileTheServerIsSilentGoneOrWithoutStartTls() throws Exception {
    String report = "subscriptions: [{to: [a@example.com, b@example.com]}], " + PATIENT;
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddresses.forString(LOOPBACK))) {
      configure(report, plain(silent.getLocalPort()) + ", timeout: 1s");
      take(views(daysAgo(3), 1), views(daysAgo(2), 1));
      assertThat(refusal()).contains("the connection failed", "timed out");
    }
    assertThat(refusal()).contains("the connection failed", "refused");
    configure(report, "host: %s, port: %d".formatted(LOOPBACK, server.getSmtp().getPort()));
    assertThat(refusal()).contains("does not offer STARTTLS");

    configure(report);
    take(views(daysAgo(1), 1));
    mailDue();
    assertThat(newMails())
        .extracting(Mail::subject)
        .containsExactly(
            subject(daysAgo(3)), subject(daysAgo(2)), subject(daysAgo(3)), subject(daysAgo(2)));
  }

  @Test
  void aRefusedRecipientOrLetterStaysDueAndTheOthersGetOne() throws Exception {
    configure(
        "subscriptions: [{to: [unknown@example.com, full@example.com, ops@example.com]}]",
        plain(startSubEtha(builder())));
    take(views(daysAgo(1), 1));

    refuses = true;
    Sandbox.Result result = attemptDue();
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(2).contains("550 no such user", "452 mailbox full");

    refuses = false;
    mailDue();
    assertThat(taken)
        .extracting(mail -> mail.lines().findFirst().orElseThrow())
        .containsExactly("ops@example.com", "unknown@example.com", "full@example.com");
  }

  @Test
  void theReportsThatPileUpForARefusedRecipientAreNotWrittenAtEachRun() throws Exception {
    configure(
        "subscriptions: [{to: [unknown@example.com, ops@example.com]}], " + PATIENT,
        plain(startSubEtha(builder())));
    take(views(daysAgo(4), 1), views(daysAgo(3), 1));
    refuses = true;
    attemptDue();
    take(views(daysAgo(2), 1));
    attemptDue();
    take(views(daysAgo(1), 1));

    assertThat(box.run("step", "report", "--config", config).out())
        .hasLineCount(1)
        .contains(daysAgo(2) + ".pdf");

    refuses = false;
    mailDue();
    assertThat(taken).filteredOn(mail -> mail.startsWith("unknown")).hasSize(3);
  }

  @Test
  void aMailThatWasSentButNotRecordedIsNotRepeated() throws Exception {
    Process run = startRunAndHoldItsMail();
    run.destroyForcibly().waitFor();
    answer.countDown();

    assertThat(mailDue().err()).contains(daysAgo(3) + " may not have reached ops@example.com");
    assertThat(mailDue().err()).isEmpty();
    assertThat(taken).hasSize(1);

    take(views(daysAgo(1), 1), hit(TODAY, "00:00:01", "/", 200));
    mailDue();
    assertThat(taken).hasSize(3);
    assertThat(taken.get(1)).contains("The report for " + daysAgo(3) + " may not have reached you");
    assertThat(taken.get(2)).doesNotContain("Warning");
  }

  @Test
  void aRunKilledBeforeTheEndOfItsMailLeavesItDue() throws Exception {
    holdsRecipient = true;
    startRunAndHoldItsMail().destroyForcibly().waitFor();
    answer.countDown();

    assertThat(mailDue().err()).isEmpty();
    assertThat(taken).singleElement().asString().contains("Subject: " + subject(daysAgo(3)));
  }

  @Test
  void aMailThatGetsNoAnswerFailsOnceAndIsNotRepeated() throws Exception {
    configure(DAILY, plain(startSubEtha(builder())) + ", timeout: 4s");
    take(views(daysAgo(1), 1));
    holdsAnswer = true;

    assertThat(refusal()).contains("Cannot tell whether", "footfall report --mail");
    assertThat(mailDue().out()).isEqualTo("No mail is due.\n");
    assertThat(taken).hasSize(1);
  }

  @Test
  void twoRunsAtOnceSendOneMailAndHoldUpNoImport() throws Exception {
    Process first = startRunAndHoldItsMail();
    Process second = startRun();
    try (BufferedReader said = second.inputReader(UTF_8)) {
      assertThat(said.lines().anyMatch(line -> line.contains("Waiting for another run"))).isTrue();
      take(views(daysAgo(9), 1));
      answer.countDown();

      assertThat(said.lines()).contains("No mail is due.");
    }
    assertThat(List.of(first.waitFor(), second.waitFor())).containsOnly(0);
    assertThat(taken).hasSize(1);
  }

  private Process startRunAndHoldItsMail() throws Exception {
    configure(DAILY + ", " + PATIENT, plain(startSubEtha(builder())));
    take(views(daysAgo(3), 1), views(daysAgo(2), 1));
    holdsAnswer = true;
    Process run = startRun();
    assertThat(arrived.await(3, MINUTES)).isTrue();
    return run;
  }

  private Process startRun() throws IOException {
    Process run =
        new ProcessBuilder(
                tool("java"),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + box.folder,
                "-cp",
                System.getProperty("java.class.path"),
                Footfall.class.getName(),
                "report",
                "--due",
                "--config",
                config,
                "--data",
                box.data.toString())
            .redirectErrorStream(true)
            .start();
    processes.add(run);
    return run;
  }

  private String refusal() {
    Sandbox.Result result = attemptDue();
    assertThat(result.status()).as(result.out() + result.err()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(1).doesNotContain(PASSWORD, "Exception");
    return result.err();
  }

  private SMTPServer.Builder builder() {
    return SMTPServer.port(0)
        .bindAddress(InetAddresses.forString(LOOPBACK))
        .hostName("localhost")
        .insertReceivedHeaders(false)
        .messageHandlerFactory(context -> new Inbox());
  }

  private int startSubEtha(SMTPServer.Builder builder) {
    subEtha = builder.build();
    subEtha.start();
    return subEtha.getPortAllocated();
  }

  private final class Inbox implements MessageHandler {
    private String recipient;

    @Override
    public void from(String sender) {}

    @Override
    public void recipient(String address) throws RejectException {
      if (refuses && address.startsWith("unknown")) {
        throw new RejectException(550, "no such user");
      }
      recipient = address;
      holdIf(holdsRecipient);
    }

    @Override
    public String data(InputStream data) throws IOException, RejectException {
      String text = new String(data.readAllBytes(), UTF_8);
      if (refuses && recipient.startsWith("full")) {
        throw new RejectException(452, "mailbox full");
      }
      taken.add(recipient + "\n" + text);
      holdIf(holdsAnswer);
      return null;
    }

    private void holdIf(boolean holds) {
      if (holds) {
        arrived.countDown();
        Uninterruptibles.awaitUninterruptibly(answer);
      }
    }

    @Override
    public void done() {}
  }

  private static SSLContext serverContext() throws Exception {
    char[] password = STORE_PASSWORD.toCharArray();
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(KeyStore.getInstance(keys.resolve("store").toFile(), password), password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(managers.getKeyManagers(), null, null);
    return context;
  }

  private static void keytool(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(tool("keytool")));
    command.addAll(List.of(arguments));
    command.addAll(
        List.of("-keystore", keys.resolve("store").toString(), "-storepass", STORE_PASSWORD));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(said).isZero();
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
