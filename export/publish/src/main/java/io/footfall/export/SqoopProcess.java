package io.footfall.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.footfall.FootfallException;
import io.footfall.Part;
import io.footfall.Printable;
import io.footfall.settings.HadoopSettings;
import io.footfall.settings.MySqlSettings;
import io.footfall.store.TemporaryFolders;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs Sqoop in a JVM of its own, since it needs its jars on the class path and logs at will. */
public final class SqoopProcess implements Closeable {
  private static final Pattern CAUSE =
      Pattern.compile(
          "(?:^Caused by: |^Error: |Exception: )(?:[\\w.$]+(?:Exception|Error): )*(.+)");
  private static final int LONGEST_CAUSE = 300;

  private final MySqlSettings mySql;
  private final HadoopSettings hadoop;
  private final Map<String, String> environment;
  private final Path scratch;
  private final Path folder;

  public SqoopProcess(
      MySqlSettings mySql, HadoopSettings hadoop, Map<String, String> environment, Path scratch)
      throws IOException {
    this.mySql = mySql;
    this.hadoop = hadoop;
    this.environment = environment;
    this.scratch = scratch;
    this.folder = TemporaryFolders.create(scratch, "footfall-sqoop-");
  }

  /** Where the caller writes the rows. */
  Path input() {
    return folder.resolve("rows.txt");
  }

  void exportRows(String table, List<String> columns, int rowsPerStatement) throws IOException {
    Properties order = new Properties();
    order.setProperty("input", input().toString());
    order.setProperty("table", table);
    order.setProperty("columns", String.join(",", columns));
    order.setProperty("rows_per_statement", Integer.toString(rowsPerStatement));
    run("export", order);
  }

  /** Brings the rows of a query into a local file, one line each. */
  public void importRows(String query, Path output) throws IOException {
    Properties order = new Properties();
    order.setProperty("query", query);
    order.setProperty("output", output.toString());
    run("import", order);
  }

  private void run(String tool, Properties order) throws IOException {
    order.setProperty("tool", tool);
    order.setProperty("url", mySql.url());
    order.setProperty("user", mySql.user());
    order.setProperty("password", MySql.password(mySql, environment));
    order.setProperty("session_variables", MySql.SESSION_VARIABLES);
    order.setProperty("silence_millis", Integer.toString(mySql.longestSilenceMillis()));
    setIfGiven(order, "conf_dir", hadoop.confDir(environment));
    setIfGiven(order, "queue", hadoop.queue());
    setIfGiven(order, "principal", hadoop.principal());
    setIfGiven(order, "keytab", hadoop.keytab());
    setIfGiven(order, "java_home", hadoop.javaHome());
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    order.store(text, null);

    ProcessBuilder builder = new ProcessBuilder(command());
    builder.environment().remove(mySql.password().variable());
    Path log = Files.createTempFile(scratch, "footfall-sqoop-", ".log");
    Process sqoop = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    // The pipe keeps the password off the disk and the process list. Sqoop ends when it closes.
    try (OutputStream pipe = sqoop.getOutputStream()) {
      text.writeTo(pipe);
      pipe.write(0);
      pipe.flush();
      sqoop.onExit().join();
    } catch (IOException e) {
      throw failure(tool, log, e);
    }
    if (sqoop.exitValue() != 0) {
      throw failure(tool, log, null);
    }
    Files.delete(log);
  }

  @Override
  public void close() throws IOException {
    TemporaryFolders.delete(folder);
  }

  private static void setIfGiven(Properties order, String key, @Nullable Object value) {
    if (value != null) {
      order.setProperty(key, value.toString());
    }
  }

  private List<String> command() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:-UsePerfData",
        "-XX:+UseSerialGC",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-Dfile.encoding=UTF-8",
        "-Djava.io.tmpdir=" + folder,
        "-Dlog4j.configuration=io/footfall/sqoop/log4j.properties",
        "-cp",
        Part.SQOOP.classPath().stream().map(Path::toString).collect(joining(File.pathSeparator)),
        "io.footfall.sqoop.SqoopJob");
  }

  private static FootfallException failure(String tool, Path log, @Nullable IOException fault)
      throws IOException {
    String cause = cause(new String(Files.readAllBytes(log), UTF_8));
    String cure =
        cause.contains("Connection refused")
            ? "see that YARN and HDFS are up and that the nodes reach MySQL"
            : "mend that";
    return new FootfallException(
        "Cannot %s with Sqoop: its job failed (%s); %s, and run again (its log is %s)."
            .formatted(tool, cause, cure, log),
        fault);
  }

  /** The deepest cause of the first stack trace in a log, since later ones follow from it. */
  private static String cause(String log) {
    String cause = null;
    for (String line : log.lines().toList()) {
      Matcher matcher = CAUSE.matcher(line);
      if (matcher.find() && (cause == null || line.startsWith("Caused by: "))) {
        cause = matcher.group(1).replaceFirst("; For more details see.*", "");
      } else if (cause != null && line.matches("\\d\\d:\\d\\d:\\d\\d .*")) {
        break;
      }
    }
    return Printable.of(requireNonNullElse(cause, "it gave no reason"), LONGEST_CAUSE);
  }
}
