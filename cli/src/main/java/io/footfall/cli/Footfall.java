package io.footfall.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.settings.SettingsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code footfall} command: its shared options, and how failures reach the user. */
@Command(
    name = "footfall",
    description = "Turns web-server access logs into visits, statistics and a PDF report.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Footfall.Version.class,
    subcommands = {
      RunCommand.class,
      ImportCommand.class,
      ReportCommand.class,
      ServeCommand.class,
      SqlCommand.class,
      ImportsCommand.class,
      UndoCommand.class,
      RebuildCommand.class,
      EraseCommand.class,
      ExportCommand.class,
      CheckCommand.class,
      CollectCommand.class,
      StreamCommand.class,
      ScheduleCommand.class,
      StepCommand.class
    })
public final class Footfall {
  private static final Path DEFAULT_CONFIG = Path.of("footfall.yaml");
  private static final String DISK_FULL = "No space left on device";
  private static final int FAILURE = 1;
  private static final int WRONG_USAGE = 2;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description =
          "The data folder, or its Hadoop URI (default: the data setting, else footfall-data).")
  private @Nullable String data;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description =
          "The settings (default: footfall.yaml if present, else those that the data folder"
              + " recorded).")
  private @Nullable Path config;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show the stack trace of a failure.")
  private boolean verbose;

  private final Console console;
  private @Nullable Workspace workspace;

  Footfall(Console console) {
    this.console = console;
  }

  public static void main(String[] arguments) {
    System.setProperty("java.awt.headless", "true");
    Locale.setDefault(Locale.US);
    System.exit(execute(Console.ofProcess(), arguments));
  }

  static int execute(Console console, String... arguments) {
    Footfall footfall = new Footfall(console);
    try {
      return new CommandLine(footfall)
          .setOut(console.out())
          .setErr(console.err())
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler((wrong, all) -> footfall.refuse(wrong))
          .setExecutionExceptionHandler((failure, command, parsed) -> footfall.fail(failure))
          .execute(arguments);
    } catch (OutOfMemoryError e) {
      return footfall.fail(e);
    } finally {
      console.out().flush();
      console.err().flush();
    }
  }

  Console console() {
    return console;
  }

  Workspace workspace() {
    if (workspace == null) {
      workspace = new Workspace(console, givenSettings(), data);
    }
    return workspace;
  }

  /** The settings file that the user gave or keeps here, if any. */
  @Nullable SettingsText givenSettings() {
    if (config == null) {
      return Files.exists(DEFAULT_CONFIG) ? SettingsText.read(DEFAULT_CONFIG) : null;
    }
    return SettingsText.read(config);
  }

  /** Read anew at each call. Given settings need no data folder, whose cluster may be down. */
  SettingsText settingsText() {
    SettingsText given = givenSettings();
    return given == null ? workspace().folder().snapshot().settings() : given;
  }

  private int refuse(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    if (command.getParseResult().originalArgs().isEmpty()) {
      command.usage(console.err());
      return WRONG_USAGE;
    }
    List<String> near =
        wrong instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    String cure =
        near.isEmpty()
            ? "see " + command.getCommandSpec().qualifiedName() + " --help."
            : "did you mean " + near.get(0) + "?";
    console.err().println(Printable.of(wrong.getMessage() + "; " + cure));
    return WRONG_USAGE;
  }

  private int fail(Throwable failure) {
    warn(failure);
    return failure instanceof UsageException ? WRONG_USAGE : FAILURE;
  }

  /** Tells of a failure at once, for a command that goes on. */
  void warn(Throwable failure) {
    console.err().println(sentence(failure).lines().map(Printable::of).collect(joining("\n")));
    if (verbose) {
      failure.printStackTrace(console.err());
    }
    console.err().flush();
  }

  /** They tell of failures by way of the progress, whose line would else be written over. */
  Attempts attempts(Progress progress) {
    return new Attempts(failure -> sentence(failure).lines().forEach(progress::notice));
  }

  private String sentence(Throwable failure) {
    if (failure instanceof FootfallException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof OutOfMemoryError) {
      return "Cannot finish: Java is out of memory; give it more, as in FOOTFALL_JAVA_OPTS=-Xmx4g.";
    }
    // DuckDB wraps the system's words in a page of its own.
    if (String.valueOf(Throwables.getRootCause(failure).getMessage()).contains(DISK_FULL)) {
      return "Cannot write to the data folder or the temporary folder: %s; make room and run again."
          .formatted(DISK_FULL);
    }
    for (Throwable cause : Lists.reverse(Throwables.getCausalChain(failure))) {
      if (cause instanceof NoSuchFileException missing) {
        return "Cannot finish: %s is missing; if that is in the data folder, run footfall check."
            .formatted(missing.getFile());
      }
      if (cause instanceof IOException fault) {
        return FootfallException.sentence(
            "use the data folder" + (workspace == null ? "" : " " + workspace.folder().root()),
            fault);
      }
    }
    return failure instanceof SQLException
        ? "Cannot finish, as a query failed: " + failure.getMessage()
        : "Cannot finish, because of a fault in Footfall ("
            + failure
            + "); report it with the output of --verbose.";
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"footfall " + Footfall.class.getPackage().getImplementationVersion()};
    }
  }
}
