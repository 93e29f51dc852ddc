package io.footfall.steps;

import io.footfall.FootfallException;
import io.footfall.UsageException;
import io.footfall.collect.FileFinder;
import io.footfall.enrich.Origin;
import io.footfall.settings.Settings;
import io.footfall.store.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** Turns what the user named (files, folders, globs, {@code -}) into the files to import. */
public final class LogFinder {
  private final FileFinder finder;
  private final Locations locations;

  public LogFinder(Path dataFolder, Settings settings, Locations locations) {
    this.locations = locations;
    this.finder = withoutOwnFolders(dataFolder, settings);
  }

  /** The files of the data folder and of an agent's state folder are never taken for logs. */
  public static FileFinder withoutOwnFolders(Path dataFolder, Settings settings) {
    return FileFinder.without(List.of(dataFolder, settings.collect().state()));
  }

  public List<LogFile> find(List<Settings.Input> inputs) {
    List<LogFile> files = new ArrayList<>();
    for (Settings.Input input : inputs) {
      try {
        files.addAll(find(input.path(), new Origin(input.site(), input.server())));
      } catch (IOException e) {
        throw FootfallException.cannot("read " + input.path(), e);
      }
    }
    return files;
  }

  private List<LogFile> find(String name, Origin origin) throws IOException {
    if (name.equals("-")) {
      return List.of(new LogFile(null, origin, true));
    }
    Path path = locations.resolve(name);
    boolean isGlob = Files.notExists(path) && FileFinder.isGlob(name);
    if (!isGlob && !Files.readAttributes(path, BasicFileAttributes.class).isDirectory()) {
      return List.of(new LogFile(path, origin, true));
    }
    List<Path> found;
    try {
      found = finder.find(path);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "Cannot read " + name + ": it is neither a file nor a valid glob; check its brackets.",
          e);
    }
    if (found.isEmpty()) {
      throw new FootfallException("Cannot read " + name + ": it leads to no file; check the path.");
    }
    return found.stream().map(file -> new LogFile(file, origin, false)).toList();
  }
}
