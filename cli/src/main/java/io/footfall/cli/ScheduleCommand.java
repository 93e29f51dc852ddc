package io.footfall.cli;

import static java.util.Objects.requireNonNullElse;

import io.footfall.UsageException;
import io.footfall.schedule.Azkaban;
import io.footfall.schedule.Cargo;
import io.footfall.schedule.Deployment;
import io.footfall.schedule.Executions;
import io.footfall.schedule.Flow;
import io.footfall.schedule.FlowVersion;
import io.footfall.schedule.FlowZip;
import io.footfall.settings.ScheduleSettings;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.statistics.Catalog;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** The commands for Azkaban. With a settings file, none of them opens the data folder. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(
    name = "schedule",
    description = "Package, deploy and run the hourly and daily flows for Azkaban.",
    subcommands = {
      ScheduleCommand.Pack.class,
      ScheduleCommand.Deploy.class,
      ScheduleCommand.Status.class,
      ScheduleCommand.Run.class
    })
final class ScheduleCommand {
  @ParentCommand private Footfall footfall;

  @Spec private CommandSpec command;

  static final class ZipOptions {
    @Option(
        names = "--flow-version",
        paramLabel = "2|1",
        description = "Flow 2.0 (default), or Flow 1.0 for an old Azkaban.")
    private @Nullable String version;

    @Option(names = "--bundle", description = "Put Footfall itself into the zip.")
    private boolean bundles;

    @Nullable FlowVersion version() {
      if (version == null) {
        return null;
      }
      return switch (version) {
        case "1", "1.0" -> FlowVersion.ONE;
        case "2", "2.0" -> FlowVersion.TWO;
        default ->
            throw new UsageException("Cannot use --flow-version " + version + ": give 2 or 1.");
      };
    }
  }

  @Command(name = "package", description = "Write a zip of both flows for Azkaban's upload form.")
  static final class Pack implements Runnable {
    @ParentCommand private ScheduleCommand schedule;

    @Mixin private ZipOptions options;

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "Where to put it.")
    private Path folder;

    @Override
    public void run() {
      FlowVersion version = requireNonNullElse(options.version(), FlowVersion.TWO);
      schedule.say(schedule.zip(options).write(folder, version).toString());
    }
  }

  @Command(
      name = "deploy",
      description = "Create the project, upload the flows, and set their schedules and SLAs.")
  static final class Deploy implements Runnable {
    @ParentCommand private ScheduleCommand schedule;

    @Mixin private ZipOptions options;

    @Override
    public void run() {
      FlowVersion version = options.version();
      FlowZip zip = schedule.zip(options);
      Settings settings = schedule.footfall.settingsText().parse();
      new Deployment(schedule.logIn(), settings, schedule::say).run(zip, version);
      if (settings.schedule().failureTo().isEmpty()) {
        schedule.say("There is no SLA and nobody hears of a failure; set schedule.failure_to.");
      }
    }
  }

  @Command(
      name = "status",
      description = "List the schedules and recent runs. Exit 1 if a flow's last run failed.")
  static final class Status implements Callable<Integer> {
    @ParentCommand private ScheduleCommand schedule;

    @Override
    public Integer call() {
      return schedule.executions().list(schedule.footfall.settingsText().parse().timezone())
          ? 0
          : 1;
    }
  }

  @Command(name = "run", description = "Start a flow on Azkaban, and follow it to its end.")
  static final class Run implements Runnable {
    @ParentCommand private ScheduleCommand schedule;

    @Parameters(paramLabel = "FLOW", description = "hourly or daily.")
    private Flow flow;

    @Option(
        names = "--set",
        paramLabel = "NAME=VALUE",
        description = "A flow parameter, such as retries=0.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Override
    public void run() {
      schedule.executions().run(flow, parameters);
    }
  }

  static String version() {
    return new Footfall.Version().getVersion()[0];
  }

  private FlowZip zip(ZipOptions options) {
    SettingsText text = footfall.settingsText();
    Settings settings = text.parse();
    String named = footfall.givenSettings() == null ? null : settings.data();
    String data =
        requireNonNullElse(
            command.findOption("--data").getValue(),
            requireNonNullElse(named, Workspace.DEFAULT_DATA));
    String place = Settings.isUri(data) ? data : Path.of(data).toAbsolutePath().toString();
    return new FlowZip(
        new Cargo(text, place, Catalog.readFolder(settings.statistics()), version()),
        options.bundles);
  }

  private Azkaban logIn() {
    ScheduleSettings settings = footfall.settingsText().parse().schedule();
    if (settings.url() != null
        && !settings.url().toString().matches("https:.*|http://(localhost|127.0.0.1)[:/].*")) {
      footfall.console().err().println("The password goes unencrypted, as schedule.url is http.");
    }
    return Azkaban.logIn(settings, footfall.console().environment());
  }

  private Executions executions() {
    return new Executions(logIn(), this::say);
  }

  private void say(String line) {
    footfall.console().say(line);
  }
}
