package io.footfall.sqoop;

import com.cloudera.sqoop.SqoopOptions;
import com.cloudera.sqoop.tool.ExportTool;
import com.cloudera.sqoop.tool.ImportTool;
import com.cloudera.sqoop.tool.SqoopTool;
import io.footfall.business.RowLine;
import io.footfall.hdfs.HadoopConfiguration;
import io.footfall.settings.HadoopSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ClassUtil;
import org.apache.sqoop.Sqoop;
import org.jspecify.annotations.Nullable;

/**
 * Has Sqoop export a local file into a table, or import a query's rows into a local file. Standard
 * input has its order, as properties up to a NUL, and stays open for as long as the caller wants
 * the result.
 */
@SuppressWarnings("deprecation") // Sqoop's own signatures have its old packages
public final class SqoopJob {
  private static final long BYTES_PER_MAPPER = 64 << 20;
  private static final int MOST_MAPPERS = 4;

  private final Properties order;
  private final HadoopSettings hadoop;
  private final JobConf conf;

  private SqoopJob(Properties order) {
    this.order = order;
    this.hadoop =
        new HadoopSettings(
            localPath("conf_dir"),
            order.getProperty("queue"),
            order.getProperty("principal"),
            localPath("keytab"),
            order.getProperty("java_home"));
    this.conf = HadoopConfiguration.load(new Configuration(), hadoop, Map.of());
  }

  public static void main(String[] arguments) {
    // Hadoop's threads would keep the process alive after a failure.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace();
              System.exit(1);
            });
    try {
      SqoopJob job = new SqoopJob(readOrder());
      exitWithCaller();
      System.exit(job.run());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Properties readOrder() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (int next = System.in.read(); next > 0; next = System.in.read()) {
      text.write(next);
    }
    Properties order = new Properties();
    order.load(new ByteArrayInputStream(text.toByteArray()));
    return order;
  }

  private static void exitWithCaller() {
    Thread watcher =
        new Thread(
            () -> {
              try {
                System.in.transferTo(OutputStream.nullOutputStream());
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              } finally {
                System.exit(1);
              }
            });
    watcher.setDaemon(true);
    watcher.start();
  }

  private int run() throws IOException, InterruptedException {
    configure();
    // The user's staging folder is private, and the tasks can reach it.
    Path staging = JobSubmissionFiles.getStagingDir(new Cluster(conf), conf);
    FileSystem files = staging.getFileSystem(conf);
    Path rows = files.makeQualified(new Path(staging, "footfall-" + UUID.randomUUID()));
    files.mkdirs(rows);
    files.deleteOnExit(rows);
    return get("tool").equals("export") ? exportRows(files, rows) : importRows(files, rows);
  }

  private int exportRows(FileSystem files, Path folder) throws IOException {
    File input = new File(get("input"));
    files.copyFromLocalFile(new Path(input.toURI()), folder);
    conf.set("sqoop.export.records.per.statement", get("rows_per_statement"));
    return sqoop(
        new ExportTool(),
        "--table=" + get("table"),
        "--columns=" + get("columns"),
        "--export-dir=" + folder,
        "--num-mappers=" + Math.min(MOST_MAPPERS, 1 + input.length() / BYTES_PER_MAPPER));
  }

  /** Several mappers would each see the database at another moment. */
  private int importRows(FileSystem files, Path folder) throws IOException {
    Path target = new Path(folder, "imported");
    conf.setBoolean(FileOutputFormat.COMPRESS, false);
    int status =
        sqoop(
            new ImportTool(),
            "--query=" + get("query"),
            "--target-dir=" + target,
            "--num-mappers=1");
    if (status == 0) {
      try (InputStream lines = files.open(new Path(target, "part-m-00000"))) {
        Files.copy(lines, new File(get("output")).toPath());
      }
    }
    return status;
  }

  private int sqoop(SqoopTool tool, String... toolArguments) {
    SqoopOptions options = new SqoopOptions(conf);
    // Sqoop hands it to the tasks among the job's credentials, which are no part of job.xml.
    options.setPassword(get("password"));
    options.setConnectionParams(connectionOptions());
    Stream<String> common =
        Stream.of(
            "--connect=" + get("url"),
            "--username=" + get("user"),
            "--jar-file=" + ClassUtil.findContainingJar(StagedRow.class),
            "--class-name=" + StagedRow.class.getName(),
            "--mapreduce-job-name=footfall " + get("tool"));
    return Sqoop.runSqoop(
        new Sqoop(tool, conf, options),
        Stream.concat(common, Stream.of(toolArguments)).toArray(String[]::new));
  }

  private void configure() {
    conf.setBoolean("sqoop.jobbase.serialize.sqoopoptions", false);
    // Sqoop ships its own jar and the driver, but not these, which the tasks need.
    conf.setStrings("tmpjars", jarOf(StringUtils.class), jarOf(RowLine.class));
    // Sqoop decodes the password in the task's default character set.
    conf.set("mapreduce.map.env.LC_ALL", "C.UTF-8");
    if (hadoop.queue() != null) {
      conf.setQueueName(hadoop.queue());
    }
    if (hadoop.javaHome() != null) {
      conf.set("mapreduce.map.env.JAVA_HOME", hadoop.javaHome());
    }
    if (conf.get("mapreduce.framework.name").equals("local")) {
      String scratch = System.getProperty("java.io.tmpdir");
      conf.set("hadoop.tmp.dir", scratch);
      conf.set("fs.defaultFS", "file:///");
      conf.set("mapreduce.jobtracker.staging.root.dir", scratch);
      conf.setInt("mapreduce.client.progressmonitor.pollinterval", 100);
    }
  }

  private static String jarOf(Class<?> member) {
    return new File(ClassUtil.findContainingJar(member)).toURI().toString();
  }

  private Properties connectionOptions() {
    Properties options = new Properties();
    options.setProperty("characterEncoding", "UTF-8");
    options.setProperty("allowLoadLocalInfile", "false");
    options.setProperty("sessionVariables", get("session_variables"));
    options.setProperty("socketTimeout", get("silence_millis"));
    return options;
  }

  private java.nio.file.@Nullable Path localPath(String key) {
    return order.containsKey(key) ? java.nio.file.Path.of(get(key)) : null;
  }

  private String get(String key) {
    return order.getProperty(key, "");
  }
}
