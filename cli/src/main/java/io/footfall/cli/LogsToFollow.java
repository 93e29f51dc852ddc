package io.footfall.cli;

import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.settings.Settings;
import io.footfall.steps.LogFinder;
import io.footfall.store.Locations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Checks the logs that a command is to follow. */
final class LogsToFollow {
  private LogsToFollow() {}

  /** Gives them absolute paths. One that is missing gets a warning, unless it {@code mustExist}. */
  static List<Settings.Input> check(
      List<Settings.Input> given,
      Settings settings,
      Console console,
      Path dataFolder,
      boolean mustExist) {
    Locations locations = new Locations(settings.hadoop(), console.environment());
    List<Settings.Input> inputs = new ArrayList<>();
    for (Settings.Input input : given) {
      String name = input.path();
      if (name.isEmpty()
          || name.equals("-")
          || !Locations.isLocal(name)
          || isPipe(locations.resolve(name))) {
        throw new UsageException(
            "Cannot follow \"" + name + "\": only local files can be; use footfall import.");
      }
      inputs.add(
          new Settings.Input(locations.resolve(name).toString(), input.site(), input.server()));
    }
    LogFinder finder = new LogFinder(dataFolder, settings, locations);
    for (Settings.Input input : inputs) {
      try {
        finder.find(List.of(input));
      } catch (FootfallException e) {
        if (mustExist || e instanceof UsageException) {
          throw e;
        }
        // A server may make its log only later.
        console.err().println(Printable.of(String.valueOf(e.getMessage())));
        console.err().flush();
      }
    }
    return inputs;
  }

  private static boolean isPipe(Path path) {
    return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
  }
}
