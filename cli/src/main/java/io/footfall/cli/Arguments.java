package io.footfall.cli;

import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.net.Hosts;
import io.footfall.settings.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments that several commands take. */
final class Arguments {
  /** The values of {@code --source}. */
  enum Source {
    WAREHOUSE,
    MYSQL
  }

  private Arguments() {}

  /** The named logs, or else the inputs of the settings. */
  static List<Settings.Input> logs(List<String> named, Settings settings) {
    return named.isEmpty()
        ? settings.inputs()
        : named.stream().map(log -> new Settings.Input(log, null, null)).toList();
  }

  /** The value of {@code --site} as the tables spell it; null if none was given. */
  static @Nullable String site(@Nullable String typed) {
    if (typed == null) {
      return null;
    }
    String name = Hosts.siteName(typed.strip());
    if (name == null) {
      throw new UsageException(
          "Cannot use --site \"%s\": give a name such as example.com."
              .formatted(Printable.of(typed)));
    }
    return name;
  }
}
