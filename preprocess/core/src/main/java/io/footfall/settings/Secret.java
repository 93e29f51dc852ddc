package io.footfall.settings;

import io.footfall.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a secret is kept: in a variable of the environment, else in a file. Settings never hold
 * one, since the data folder records them.
 *
 * @param setting the name of the setting that gives the file
 */
public record Secret(String variable, String setting, @Nullable Path file) {
  /** The secret, or null if neither place is given. A file's line end is no part of it. */
  public @Nullable String read(Map<String, String> environment) {
    String secret = environment.get(variable);
    if (secret != null || file == null) {
      return secret;
    }
    try {
      return Files.readString(file).lines().findFirst().orElse("");
    } catch (IOException e) {
      throw UsageException.cannotRead(setting + " " + file, e);
    }
  }
}
