package io.footfall.cli;

import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.schedule.Cargo;
import io.footfall.schedule.Flow;
import io.footfall.schedule.Step;
import io.footfall.store.RunLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What a job of Azkaban runs, or cron in place of a whole flow. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(name = "step", description = "Run one step of a flow, or a whole flow.")
final class StepCommand implements Callable<Integer> {
  @ParentCommand private Footfall footfall;

  @Spec private CommandSpec command;

  @Parameters(
      paramLabel = "NAME",
      description =
          "hourly, or its clean, clickstream, statistics or export; daily, or its catch-up, check,"
              + " merge, report, mail or copy.")
  private String name;

  @Option(
      names = "--log",
      paramLabel = "LOG",
      description = "What to clean (default: the inputs setting).")
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--package",
      paramLabel = "DIR",
      description = "Take the settings, statistics and job jar from an unpacked flow zip.")
  private @Nullable Path unpacked;

  @Override
  public Integer call() throws IOException, SQLException {
    List<Step> chosen = chosen();
    RunLog log = new RunLog();
    try (ProgressBar progress = new ProgressBar(footfall.console())) {
      Workspace workspace = unpacked == null ? footfall.workspace() : carried(unpacked, progress);
      Attempts attempts = footfall.attempts(progress);
      new Steps(workspace, progress, log, logs).run(chosen, attempts);
      attempts.finish();
      if (!log.isEmpty()) {
        log.save(workspace.folder().root());
      }
    }
    return 0;
  }

  private List<Step> chosen() {
    Map<String, List<Step>> choices = new LinkedHashMap<>();
    for (Flow flow : Flow.values()) {
      choices.put(flow.label(), flow.steps());
      flow.steps().forEach(step -> choices.put(step.label(), List.of(step)));
    }
    List<Step> steps = choices.get(name);
    if (steps == null) {
      throw new UsageException(
          "Cannot run \"%s\": name one of %s."
              .formatted(name, String.join(", ", choices.keySet())));
    }
    return steps;
  }

  private Workspace carried(Path folder, Progress progress) {
    if (command.findOption("--config").getValue() != null) {
      throw new UsageException("Cannot take settings from both --config and --package; give one.");
    }
    Cargo cargo = Cargo.read(folder);
    Console console = footfall.console();
    Map<String, String> environment = new HashMap<>(console.environment());
    Path jar = folder.resolve(Cargo.JOB_JAR).toAbsolutePath();
    if (Files.exists(jar) && cargo.version().equals(ScheduleCommand.version())) {
      environment.put("FOOTFALL_JOB_JAR", jar.toString());
    } else if (Files.exists(jar)) {
      progress.notice("The zip's job jar is of another version, so the installed one runs.");
    }
    return Workspace.carried(
        new Console(
            console.out(), console.err(), console.showsProgress(), environment, console.threads()),
        cargo,
        command.findOption("--data").getValue());
  }
}
