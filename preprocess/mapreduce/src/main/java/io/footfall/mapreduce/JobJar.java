package io.footfall.mapreduce;

import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.clean.LineAccount;
import io.footfall.hdfs.HadoopConfiguration;
import io.footfall.hdfs.HadoopFiles;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.steps.Assignment;
import io.footfall.steps.CleanStep;
import io.footfall.steps.ClickstreamStep;
import io.footfall.steps.Engine;
import io.footfall.steps.Landing;
import io.footfall.steps.LogFinder;
import io.footfall.store.DataFolder;
import io.footfall.store.Locations;
import io.footfall.store.RunLog;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code hadoop jar footfall-jobs.jar} runs: one step, in a commit of its own. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(
    name = "hadoop jar footfall-jobs.jar",
    mixinStandardHelpOptions = true,
    description = "Runs one of Footfall's jobs. Hadoop's own options, such as -D, come first.")
public final class JobJar extends Configured implements Tool, Callable<Integer> {
  private enum Step {
    CLEAN,
    CLICKSTREAM
  }

  @Parameters(index = "0", paramLabel = "JOB", description = "clean or clickstream.")
  private Step step;

  @Parameters(
      index = "1..*",
      paramLabel = "LOG",
      description = "What to clean (default: the inputs and collect.landing settings).")
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "URI",
      description = "The data folder (default: the data setting).")
  private @Nullable String data;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The settings (default: those that the data folder recorded).")
  private @Nullable Path config;

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new JobJar(), arguments));
  }

  @Override
  public int run(String[] arguments) {
    return new CommandLine(this)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              System.err.println(
                  Printable.of(
                      failure instanceof FootfallException
                          ? String.valueOf(failure.getMessage())
                          : "Cannot finish: " + failure));
              return failure instanceof UsageException ? 2 : 1;
            })
        .execute(arguments);
  }

  @Override
  public Integer call() throws IOException {
    SettingsText given = config == null ? null : SettingsText.read(config);
    Settings first = given == null ? Settings.defaults() : given.parse();
    // The hadoop command has read HADOOP_CONF_DIR already.
    JobConf conf = HadoopConfiguration.load(getConf(), first.hadoop(), Map.of());
    conf.setJarByClass(JobJar.class);
    conf.setBoolean(JobWatch.SHOWS_COUNTERS, true);
    Locations locations = new Locations(uri -> HadoopFiles.path(uri, conf));
    String location = data == null ? first.data() : data;
    if (location == null) {
      throw new UsageException(
          "Cannot start without a data folder: give --data, or set data in the settings.");
    }
    DataFolder folder = new DataFolder(locations.resolve(location));
    Progress progress = new Notices();
    RunLog log = new RunLog();
    try (Transaction transaction = folder.begin(progress)) {
      Assignment assignment =
          Assignment.of(
              transaction,
              given == null ? transaction.before().settings() : given,
              System.getenv(),
              Runtime.getRuntime().availableProcessors(),
              progress);
      String landed = assignment.settings().collect().landing();
      Landing landing =
          landed == null || step != Step.CLEAN ? null : new Landing(locations.resolve(landed));
      runStep(
          assignment,
          new MapReduceEngine(assignment, conf),
          new LogFinder(folder.root(), assignment.settings(), locations),
          landing);
      log.add(step.name().toLowerCase(Locale.ROOT), "MapReduce", transaction.takeRowCounts());
      transaction.commit();
      if (landing != null) {
        landing.archiveImported(progress);
      }
    }
    log.save(folder.root());
    return 0;
  }

  private void runStep(
      Assignment assignment, Engine engine, LogFinder finder, @Nullable Landing landing)
      throws IOException {
    if (step == Step.CLICKSTREAM) {
      if (!logs.isEmpty() || !assignment.transaction().before().exists()) {
        throw new UsageException(
            "Cannot run clickstream: it reads stored hits, not logs; run clean first.");
      }
      // Stored hits must follow changed settings before visits are cut from them.
      new CleanStep(assignment, engine).run(List.of());
      ClickstreamStep.run(assignment, engine);
      return;
    }
    List<Settings.Input> inputs =
        logs.isEmpty()
            ? assignment.settings().inputs()
            : logs.stream().map(log -> new Settings.Input(log, null, null)).toList();
    if (inputs.isEmpty() && landing == null) {
      throw new UsageException(
          "Cannot clean without a log: name one, or set inputs or collect.landing.");
    }
    System.out.println(
        describe(new CleanStep(assignment, engine).run(finder.find(inputs), landing)));
  }

  static String describe(LineAccount account) {
    return String.format(
        Locale.ROOT,
        "Lines read %d: hits %d, rejected %d, skipped %d, already imported %d, pending %d%s",
        account.read(),
        account.hits(),
        account.rejected(),
        account.skipped(),
        account.alreadyImported(),
        account.pending(),
        account.withheld() == 0 ? "" : ", withheld " + account.withheld());
  }

  /** Hadoop's command has a log of its own, so there is no bar. */
  private static final class Notices implements Progress {
    @Override
    public void begin(String stage, long steps) {}

    @Override
    public void beginBytes(String stage, long bytes) {}

    @Override
    public void advance(long steps) {}

    @Override
    public void notice(String sentence) {
      System.err.println(Printable.of(sentence));
    }
  }
}
