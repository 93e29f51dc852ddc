package io.footfall.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.FootfallException;
import io.footfall.clean.LineAccount;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.HashKey;
import io.footfall.hdfs.HadoopFiles;
import io.footfall.parquet.BatchWriter;
import io.footfall.store.Disk;
import io.footfall.store.Locations;
import io.footfall.table.Table;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * A task's plan and its output. All that it writes lies in its attempt's own folder, which Hadoop
 * keeps for just one attempt of each task.
 */
final class TaskSupport {
  static final String FOLDER = "footfall.job.folder";
  static final String PLAN = "plan.json";
  static final String FAILURES = "failures";
  static final String ACCOUNTS = "accounts";

  /** The work of a task. */
  @FunctionalInterface
  interface Body {
    void run(TaskSupport task, BatchWriter writer) throws IOException, InterruptedException;
  }

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private final Locations locations;
  private final Path folder;
  private int filesNamed;

  private TaskSupport(TaskInputOutputContext<?, ?, ?, ?> context) {
    Configuration conf = context.getConfiguration();
    this.context = context;
    this.locations = new Locations(uri -> HadoopFiles.path(uri, conf));
    this.folder = locations.resolve(conf.getRaw(FOLDER));
  }

  /** Runs a task, and leaves the cause of a failure where the driver finds it. */
  static void run(TaskInputOutputContext<?, ?, ?, ?> context, Body body)
      throws IOException, InterruptedException {
    TaskSupport task = new TaskSupport(context);
    try (BatchWriter writer = new BatchWriter(task::newFile)) {
      body.run(task, writer);
      writer.finish();
    } catch (IOException | RuntimeException | Error e) {
      String cause = e instanceof FootfallException ? String.valueOf(e.getMessage()) : e.toString();
      Files.writeString(
          task.folder.resolve(FAILURES).resolve(context.getTaskAttemptID().toString()), cause);
      throw e;
    }
  }

  static Text keyAlias(Path jobFolder) {
    return new Text("footfall.key." + jobFolder.getFileName());
  }

  Plan plan() throws IOException {
    return Disk.readJson(folder.resolve(PLAN), Plan.class);
  }

  Path resolve(String location) {
    return locations.resolve(location);
  }

  HashKey key() throws IOException {
    byte[] key =
        UserGroupInformation.getCurrentUser().getCredentials().getSecretKey(keyAlias(folder));
    return new HashKey(new String(key, UTF_8));
  }

  Enricher enricher(Plan plan) throws IOException {
    String countries = plan.countryDatabase();
    return new Enricher(
        plan.settings().parse(), key(), countries == null ? null : resolve(countries));
  }

  /**
   * Hadoop's counters are for people. They may be gone when the job ends, so the driver reads this.
   */
  void report(LineAccount account) throws IOException {
    count("Hits", account.hits());
    count("Rejected", account.rejected());
    count("Skipped", account.skipped());
    Files.write(output(ACCOUNTS, ".json"), Disk.toJson(account));
  }

  void count(String name, long amount) {
    context.getCounter("Footfall", name).increment(amount);
    context.progress();
  }

  private Path newFile(Table table, @Nullable LocalDate day) throws IOException {
    return output(table.name() + (day == null ? "" : "/" + day), ".parquet");
  }

  private Path output(String subfolder, String extension) throws IOException {
    try {
      URI attempt = FileOutputFormat.getWorkOutputPath(context).toUri();
      Path parent =
          Files.createDirectories(folder.getFileSystem().getPath(attempt.getPath(), subfolder));
      return parent.resolve(
          context.getTaskAttemptID().getTaskID() + "-" + filesNamed++ + extension);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
