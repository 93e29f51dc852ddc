package io.footfall.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.mail.BodyPart;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The flows on a real Azkaban, whose clock is New York's. */
class AzkabanIT {
  @RegisterExtension static final Stack STACK = new Stack("azkaban", "mariadb", "mail");

  private static final String VIEW =
      "192.0.2.%d - - [10/Mar/2025:%02d:%02d:00 +0000] \"GET /%d HTTP/1.1\" 200 512 \"-\""
          + " \"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0\"\n";
  private static final String FIGURES = "select pageviews, visits, visitors from stats_daily";

  /** Of the project, the databases and the mailboxes. */
  private final String name = "footfall_" + UUID.randomUUID().toString().substring(0, 8);

  /** A time of day that is past in each zone used here, so that no schedule fires in a test. */
  private final LocalTime past =
      LocalTime.now(ZoneId.of("America/New_York")).minusMinutes(121).truncatedTo(MINUTES);

  private Path folder;
  private Shell shell;

  @BeforeEach
  void makeFolder(@TempDir Path parent) throws IOException {
    folder = Files.createDirectory(parent.resolve("it's ${a} folder"));
    shell = new Shell(folder);
    Files.copy(Stack.FOLDER.resolve("azkaban-password"), folder.resolve("azkaban-password"));
  }

  @Test
  void runsHourlyTwiceAndThenMailsTheDayOnce() throws IOException, MessagingException {
    configure(
        mysql()
            + """
            mail: {host: localhost, port: 3025, security: none, from: footfall@example.com}
            report: {subscriptions: [{to: %1$s@example.com, period: day}]}
            business:
              url: jdbc:mysql://localhost:3306/%1$s
              password_file: mysql-password
              tables: {orders: all}
            """
                .formatted(name));
    schedule("deploy").succeeded();
    appendHour(8, 20);

    // The first export has no password, and one of its retries has.
    String first = runHourlyAndOnRetry(this::giveMySqlPassword);
    assertThat(first)
        .containsPattern("clean: succeeded\n +Lines read +60\n +hits +60\n")
        .containsSubsequence(
            "export: failed, and is retried", "password_file", "export: succeeded");
    assertThat(STACK.mariadb(name, FIGURES)).isEqualTo("60\t20\t20\n");

    appendHour(9, 37);
    assertThat(schedule("run", "hourly").succeeded()).containsPattern(" hits +111\n");
    assertThat(STACK.mariadb(name, FIGURES)).isEqualTo("171\t57\t37\n");

    // The copy finds no table, and fails while the report is still being written.
    assertThat(schedule("run", "daily", "--set", "retries=0").out())
        .contains("copy: failed", "mail: succeeded");
    STACK.mariadb(name, "create table orders (id int)");
    assertThat(schedule("run", "daily").succeeded()).contains("No mail is due.");
    List<Path> mails = mailbox(name);
    assertThat(mails).hasSize(1);
    assertThat(textOfPdf(mails.get(0)))
        .containsPattern("\\b171\\b")
        .containsPattern("\\b57\\b")
        .containsPattern("\\b37\\b");
    assertThat(schedule("status").succeeded())
        .containsSubsequence("hourly: next at", "succeeded", "succeeded", "daily:", "succeeded");
  }

  @Test
  void deployChangesOnlyWhatDiffers() throws IOException {
    configure("timezone: America/New_York\n");
    assertThat(schedule("status").err()).contains("run footfall schedule deploy");
    assertThat(schedule("deploy").succeeded())
        .contains("Created the project", "Uploaded the flows, as Flow 1.0.")
        .contains("Scheduled daily at " + past + " America/New_York, with an SLA of 60 minutes.\n");
    assertThat(schedule("status").succeeded()).containsPattern("daily: next at \\S+ " + past);
    assertThat(schedule("deploy").succeeded())
        .isEqualTo(
            """
            The flows are up to date.
            hourly is scheduled already.
            daily is scheduled already.
            """);

    configure("timezone: Europe/Paris\n");
    assertThat(schedule("deploy").succeeded())
        .contains("Uploaded", "hourly is scheduled already", "Azkaban is in another zone");
    STACK.down("azkaban");
    STACK.up("azkaban");
    // Paris in winter is six hours ahead of New York in winter, and five of it in summer.
    assertThat(schedule("status").succeeded())
        .containsPattern(
            "daily: next at \\S+ (%s|%s)".formatted(past.minusHours(6), past.minusHours(5)));

    Shell.Result refused =
        STACK.footfall(shell.with("FOOTFALL_AZKABAN_PASSWORD", "mistyped"), "schedule", "deploy");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("the login was refused").hasLineCount(1);
  }

  @Test
  void reportsAFailedRunAndTakesFlowParametersInTwoRunsAtOnce() throws Exception {
    configure("");
    schedule("deploy").succeeded();

    Shell.Result failed = schedule("run", "hourly", "--set", "retries=0");
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.out()).contains("clean: failed", "Cannot read").doesNotContain("retried");
    assertThat(schedule("status").status()).isEqualTo(1);

    appendHour(8, 200);
    Path elsewhere = Files.createDirectory(folder.resolveSibling("another folder"));
    Files.move(folder.resolve("access.log"), elsewhere.resolve("access.log"));
    List<String> run =
        command(
            "run",
            "hourly",
            "--set=retries=0",
            "--set=footfall.logs=" + elsewhere.resolve("access.log"),
            "--set=footfall.data=" + elsewhere.resolve("data"));
    Process other = shell.prepare(run).redirectErrorStream(true).start();
    String both =
        shell.run(run).succeeded() + new String(other.getInputStream().readAllBytes(), UTF_8);

    assertThat(other.waitFor()).as(both).isZero();
    assertThat(both).containsPattern(" hits +600\n").containsPattern("already imported +600\n");
    assertThat(sql(FIGURES, "--data", elsewhere + "/data")).endsWith("\n600,200,200\n");
  }

  @Test
  void aBundleNeedsNoFootfallOnTheExecutor() throws IOException {
    configure("  command: /nowhere/footfall\n");
    appendHour(8, 5);
    schedule("package", "--out", ".", "--bundle").succeeded();
    Path unpacked = Files.createDirectory(folder.resolve("unpacked"));
    Shell job = new Shell(unpacked);
    Path jar = Path.of(System.getProperty("java.home"), "bin/jar");
    job.run(List.of(jar.toString(), "xf", "../footfall-flow2.zip")).succeeded();

    job.run(List.of("bash", "job.sh", "catch-up")).succeeded();

    assertThat(sql(FIGURES)).endsWith("\n15,5,5\n");
    assertThat(job.with("flow_data", "here").run(List.of("bash", "job.sh", "clean")).err())
        .contains("give an absolute path");
  }

  @Test
  void runsHourlyOnYarnHiveAndSqoop() throws IOException {
    STACK.up("yarn", "hive");
    configure(
        mysql().replace("}", ", method: sqoop}")
            + """
            data: hdfs://localhost:8020/%1$s
            engine: mapreduce
            hadoop: {conf_dir: "%2$s/hadoop"}
            hive: {url: "jdbc:hive2://localhost:10000", database: %1$s}
            """
                .formatted(name, Stack.FOLDER));
    giveMySqlPassword();
    appendHour(8, 20);
    schedule("deploy").succeeded();

    assertThat(schedule("run", "hourly", "--set", "retries=0").succeeded()).contains("by Sqoop");

    assertThat(STACK.mariadb(name, FIGURES)).isEqualTo("60\t20\t20\n");
    assertThat(sql("select distinct engine from runs order by engine"))
        .contains("Hive", "MapReduce", "Sqoop");
  }

  private void configure(String more) throws IOException {
    Files.writeString(
        folder.resolve("footfall.yaml"),
        """
        inputs: access.log
        schedule:
          url: http://localhost:8081
          user: footfall
          password_file: azkaban-password
          project: %1$s
          hourly_minute: %2$d
          daily_at: "%3$s"
          retries: 30
          retry_wait: 1s
          failure_to: %1$s-ops@example.com
        """
                .formatted(name, past.getMinute(), past)
            + more);
  }

  private String mysql() throws IOException {
    STACK.mariadb("footfall", "create database " + name);
    return "mysql: {url: 'jdbc:mysql://localhost:3306/%s', password_file: mysql-password}\n"
        .formatted(name);
  }

  private void giveMySqlPassword() throws IOException {
    Files.copy(Stack.FOLDER.resolve("mysql-password"), folder.resolve("mysql-password"));
  }

  /** Each visitor makes one visit of three views. */
  private void appendHour(int hour, int visitors) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (int view = 0; view < 3 * visitors; view++) {
      lines.append(VIEW.formatted(1 + view % visitors, hour, view / visitors, view / visitors));
    }
    Files.writeString(folder.resolve("access.log"), lines, CREATE, APPEND);
  }

  private interface Cure {
    void apply() throws IOException;
  }

  private String runHourlyAndOnRetry(Cure cure) throws IOException {
    Process run = shell.prepare(command("run", "hourly")).redirectErrorStream(true).start();
    StringBuilder output = new StringBuilder();
    try (BufferedReader reader = run.inputReader(UTF_8)) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        if (line.endsWith("is retried") && output.indexOf("is retried") < 0) {
          cure.apply();
        }
        output.append(line).append('\n');
      }
    }
    assertThat(run.onExit().join().exitValue()).as(output.toString()).isZero();
    return output.toString();
  }

  private static List<String> command(String... arguments) {
    return Stream.concat(STACK.inside(Shell.FOOTFALL, "schedule").stream(), Stream.of(arguments))
        .toList();
  }

  private Shell.Result schedule(String... arguments) throws IOException {
    return shell.run(command(arguments));
  }

  private String sql(String query, String... options) throws IOException {
    Stream<String> arguments =
        Stream.concat(Stream.of("sql", query, "--format", "csv"), Stream.of(options));
    return STACK.footfall(shell, arguments.toArray(String[]::new)).succeeded();
  }

  private static List<Path> mailbox(String user) throws IOException {
    try (Stream<Path> mails =
        Files.list(Stack.FOLDER.resolve("mail/inbox/" + user + "@example.com"))) {
      return mails.toList();
    }
  }

  private static String textOfPdf(Path mail) throws IOException, MessagingException {
    try (InputStream in = Files.newInputStream(mail)) {
      Multipart parts = (Multipart) new MimeMessage((Session) null, in).getContent();
      BodyPart attachment = parts.getBodyPart(parts.getCount() - 1);
      try (PDDocument pdf = Loader.loadPDF(attachment.getInputStream().readAllBytes())) {
        return new PDFTextStripper().getText(pdf);
      }
    }
  }
}
