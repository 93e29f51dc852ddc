package io.footfall.settings;

import io.footfall.UsageException;
import io.footfall.settings.PrivacySettings.Retention;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A settings file as it was written, which is how the data folder records it.
 *
 * @param file its absolute path, from whose folder its relative paths start
 * @param held what is in force instead of a stricter retention that waits for a rebuild
 */
public record SettingsText(String file, String yaml, @Nullable Retention held) {
  public static final SettingsText NONE = new SettingsText("footfall.yaml", "");

  public SettingsText(String file, String yaml) {
    this(file, yaml, null);
  }

  public static SettingsText read(Path file) {
    try {
      return new SettingsText(file.toAbsolutePath().normalize().toString(), Files.readString(file));
    } catch (IOException e) {
      throw UsageException.cannotRead("the settings " + file, e);
    }
  }

  public Settings parse() {
    Settings settings = SettingsParser.parse(Setting.root(file, yaml));
    return held == null
        ? settings
        : settings.withPrivacy(new PrivacySettings(held, settings.privacy().excludeClients()));
  }

  public SettingsText asWritten() {
    return new SettingsText(file, yaml);
  }

  public SettingsText heldAt(Retention retention) {
    return new SettingsText(file, yaml, retention);
  }
}
