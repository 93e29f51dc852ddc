package io.footfall.cli;

import static java.util.stream.Collectors.joining;

import io.footfall.FootfallException;
import io.footfall.Part;
import io.footfall.UsageException;
import io.footfall.settings.CollectSettings;
import io.footfall.settings.Settings;
import io.footfall.store.Disk;
import io.footfall.store.Locations;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Runs a Flume agent in a process of its own, which ends with this one. */
@Command(name = "collect", description = "Run a Flume agent that delivers logs to collect.landing.")
final class CollectCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // set by picocli
  @ParentCommand
  private Footfall footfall;

  @Parameters(
      paramLabel = "LOG",
      description = "A local file, folder or glob to follow (default: the inputs setting).")
  private List<String> logs = new ArrayList<>();

  @Option(names = "--once", description = "Deliver what the logs hold now, and then exit.")
  private boolean once;

  @Override
  public Integer call() throws IOException {
    Settings settings = footfall.settingsText().parse();
    Map<String, String> environment = footfall.console().environment();
    AgentPlan plan = new AgentPlan(settings, environment);
    CollectSettings.Address listen = settings.collect().listen();
    if (listen == null) {
      Path data = localDataFolder(settings);
      plan.follow(inputs(settings, data), data, once);
    } else if (once || !logs.isEmpty()) {
      throw new UsageException(
          "Cannot use --once or a LOG with collect.listen: a tier reads no logs; leave one of them"
              + " out.");
    } else {
      plan.listen(listen);
    }
    Path state = settings.collect().state().toAbsolutePath();
    try {
      Disk.createPrivateFolder(state);
    } catch (IOException e) {
      throw FootfallException.cannot("make the state folder " + state, e);
    }
    return run(plan, state, settings.hadoop().confDir(environment));
  }

  /** The data folder if it is local, else the state folder: neither holds logs. */
  private Path localDataFolder(Settings settings) {
    return settings.data() == null || Locations.isLocal(settings.data())
        ? footfall.workspace().folder().root()
        : settings.collect().state().toAbsolutePath();
  }

  private List<Settings.Input> inputs(Settings settings, Path dataFolder) {
    List<Settings.Input> given = Arguments.logs(logs, settings);
    if (given.isEmpty()) {
      throw new UsageException(
          "Cannot collect without a log: name one, or set inputs or collect.listen in"
              + " footfall.yaml.");
    }
    return LogsToFollow.check(given, settings, footfall.console(), dataFolder, once);
  }

  private static int run(AgentPlan plan, Path state, @Nullable Path hadoopSettings) {
    String classPath =
        Stream.concat(Stream.ofNullable(hadoopSettings), Part.FLUME.classPath().stream())
            .map(path -> path.toAbsolutePath().toString())
            .collect(joining(File.pathSeparator));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                "io.footfall.flume.Agent"));
    command.addAll(plan.files());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(state.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("CLASSPATH", classPath);
    try {
      Process agent = builder.start();
      // The pipe stays open: the agent stops when it ends, as it does if this process is killed.
      agent.getOutputStream().write(plan.values());
      agent.getOutputStream().flush();
      Thread onSignal = new Thread(() -> stop(agent));
      Runtime.getRuntime().addShutdownHook(onSignal);
      return outcome(agent);
    } catch (IOException e) {
      throw FootfallException.cannot("start the Flume agent", e);
    }
  }

  private static int outcome(Process agent) {
    int status = agent.onExit().join().exitValue();
    if (status > 1) {
      throw new FootfallException(
          "Cannot go on: the Flume agent ended with status %d; start it again, which loses no line."
              .formatted(status));
    }
    return status;
  }

  /** Gives the agent's status in place of the signal's, so that a clean stop is a success. */
  private static void stop(Process agent) {
    if (agent.isAlive()) {
      agent.toHandle().destroy();
      Runtime.getRuntime().halt(Math.min(1, agent.onExit().join().exitValue()));
    }
  }
}
