package io.footfall.settings;

import io.footfall.FootfallException;
import io.footfall.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A settings file as it was written, which is how the data folder records it.
 *
 * @param file its absolute path, from whose folder its relative paths start
 */
public record SettingsText(String file, String yaml) {
  public static final SettingsText NONE = new SettingsText("footfall.yaml", "");

  public static SettingsText read(Path file) {
    try {
      return new SettingsText(file.toAbsolutePath().normalize().toString(), Files.readString(file));
    } catch (IOException e) {
      throw new UsageException(FootfallException.sentence("read the settings " + file, e), e);
    }
  }

  public Settings parse() {
    return SettingsParser.parse(Setting.root(file, yaml));
  }
}
