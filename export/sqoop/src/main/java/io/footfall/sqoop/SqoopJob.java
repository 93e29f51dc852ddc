package io.footfall.sqoop;

import com.cloudera.sqoop.SqoopOptions;
import com.cloudera.sqoop.tool.ExportTool;
import io.footfall.hdfs.HadoopConfiguration;
import io.footfall.settings.HadoopSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.lang.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.util.ClassUtil;
import org.apache.sqoop.Sqoop;
import org.jspecify.annotations.Nullable;

/**
 * Exports one local file into one table with Sqoop. Standard input has its order, as properties up
 * to a NUL, and stays open for as long as the caller wants the result.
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
    Path input = upload();
    SqoopOptions options = new SqoopOptions(conf);
    // Sqoop hands it to the tasks among the job's credentials, which are no part of job.xml.
    options.setPassword(get("password"));
    options.setConnectionParams(connectionOptions());
    long mappers = Math.min(MOST_MAPPERS, 1 + new File(get("input")).length() / BYTES_PER_MAPPER);
    return Sqoop.runSqoop(
        new Sqoop(new ExportTool(), conf, options),
        new String[] {
          "--connect=" + get("url"),
          "--username=" + get("user"),
          "--table=" + get("table"),
          "--columns=" + get("columns"),
          "--export-dir=" + input,
          "--jar-file=" + ClassUtil.findContainingJar(StagedRow.class),
          "--class-name=" + StagedRow.class.getName(),
          "--mapreduce-job-name=footfall export",
          "--num-mappers=" + mappers
        });
  }

  private void configure() {
    conf.set("sqoop.export.records.per.statement", get("rows_per_statement"));
    conf.setBoolean("sqoop.jobbase.serialize.sqoopoptions", false);
    // Sqoop ships its own jar and the driver, but not this library, which it needs.
    conf.set(
        "tmpjars", new File(ClassUtil.findContainingJar(StringUtils.class)).toURI().toString());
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

  /** Copies the input to the user's private staging folder, where the tasks can read it. */
  private Path upload() throws IOException, InterruptedException {
    Path staging = JobSubmissionFiles.getStagingDir(new Cluster(conf), conf);
    FileSystem files = staging.getFileSystem(conf);
    Path copy = files.makeQualified(new Path(staging, get("table")));
    files.copyFromLocalFile(new Path(new File(get("input")).toURI()), copy);
    files.deleteOnExit(copy);
    return copy;
  }

  private static Properties connectionOptions() {
    Properties options = new Properties();
    options.setProperty("characterEncoding", "UTF-8");
    options.setProperty("allowLoadLocalInfile", "false");
    options.setProperty("sessionVariables", "sql_mode=STRICT_ALL_TABLES");
    return options;
  }

  private java.nio.file.@Nullable Path localPath(String key) {
    return order.containsKey(key) ? java.nio.file.Path.of(get(key)) : null;
  }

  private String get(String key) {
    return order.getProperty(key, "");
  }
}
