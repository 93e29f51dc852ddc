package io.footfall.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.Part;
import io.footfall.enrich.Countries;
import io.footfall.steps.Assignment;
import io.footfall.steps.HitRewriter;
import io.footfall.store.Disk;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** One job, from its folder in the transaction's scratch to its files in the transaction. */
final class Submission {
  private static final String TASK_BYTES = "footfall.task.bytes";
  private static final long SMALL_INPUT_BYTES = 32 << 20;
  private static final long USUAL_TASK_BYTES = 256 << 20;

  private final String name;
  private final Assignment assignment;
  private final Path folder;
  private final Job job;

  Submission(String name, Assignment assignment, Configuration conf) throws IOException {
    this.name = name;
    this.assignment = assignment;
    // Its name is new, so that the job of a driver that was killed cannot write into it.
    this.folder = assignment.transaction().scratch().resolve("job-" + UUID.randomUUID());
    Files.createDirectories(folder.resolve(TaskSupport.FAILURES));
    Credentials key = new Credentials();
    key.addSecretKey(TaskSupport.keyAlias(folder), assignment.key().secret().getBytes(UTF_8));
    UserGroupInformation.getCurrentUser().addCredentials(key);

    job = Job.getInstance(conf, "footfall " + name);
    job.getConfiguration().set(TaskSupport.FOLDER, folder.toString());
    job.setNumReduceTasks(0);
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    FileOutputFormat.setOutputPath(job, file("output"));
  }

  Path folder() {
    return folder;
  }

  Job job() {
    return job;
  }

  /** How much log text one task cleans. The other jobs size their tasks by it too. */
  long taskBytes() {
    return job.getConfiguration().getLongBytes(TASK_BYTES, USUAL_TASK_BYTES);
  }

  /** Cuts an input evenly. The local runner gets one task a thread, since each has to warm up. */
  long splitBytes(long inputBytes) {
    Configuration conf = job.getConfiguration();
    long tasks = Math.max(1, Math.round((double) inputBytes / taskBytes()));
    if (MapReduceEngine.isLocal(conf) && conf.get(TASK_BYTES) == null) {
      tasks =
          Math.min(1 + inputBytes / SMALL_INPUT_BYTES, conf.getInt(MapReduceEngine.LOCAL_MAPS, 1));
    }
    return inputBytes / tasks + 1;
  }

  org.apache.hadoop.fs.Path file(String fileName) {
    return new org.apache.hadoop.fs.Path(folder.resolve(fileName).toUri());
  }

  /**
   * Runs the job, with a map task for each list of pieces if there are any, and adds what it wrote
   * of some tables to the transaction. Returns its output folder.
   */
  Path run(
      List<List<Plan.Piece>> tasks,
      HitRewriter.@Nullable Changes changes,
      List<Plan.Day> days,
      List<Table> written)
      throws IOException {
    Path countries = assignment.settings().countryDatabase();
    String shared =
        countries == null
            ? null
            : Files.write(folder.resolve("countries.mmdb"), Countries.read(countries)).toString();
    Files.write(
        folder.resolve(TaskSupport.PLAN),
        Disk.toJson(new Plan(assignment.transaction().settings(), shared, tasks, changes, days)));
    if (!tasks.isEmpty()) {
      Files.write(
          folder.resolve("tasks"),
          IntStream.range(0, tasks.size()).mapToObj(Integer::toString).toList());
      job.setInputFormatClass(NLineInputFormat.class);
      FileInputFormat.setInputPaths(job, file("tasks"));
    }
    JobWatch watch = new JobWatch(name, job, folder.resolve(TaskSupport.FAILURES));
    Part.within(
        getClass().getClassLoader(),
        () -> {
          watch.submitAndWait(assignment.progress());
          return watch;
        });
    Path output = folder.resolve("output");
    for (Table table : written) {
      adopt(table, output.resolve(table.name()));
    }
    return output;
  }

  private void adopt(Table table, Path files) throws IOException {
    if (!Files.exists(files)) {
      return;
    }
    if (!table.byDay()) {
      assignment.transaction().adopt(table, null, files);
      return;
    }
    for (Path day : Disk.visibleFiles(files)) {
      assignment.transaction().adopt(table, LocalDate.parse(day.getFileName().toString()), day);
    }
  }
}
