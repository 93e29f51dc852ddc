package io.footfall.steps;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.io.MoreFiles;
import io.footfall.FootfallException;
import io.footfall.UsageException;
import io.footfall.enrich.Origin;
import io.footfall.settings.Settings;
import io.footfall.store.Locations;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** Turns what the user named (files, folders, globs, {@code -}) into the files to import. */
public final class LogFinder {
  private static final CharMatcher GLOB = CharMatcher.anyOf("*?[{");

  private final Path dataFolder;
  private final Locations locations;

  /** The data folder's own files are never taken for logs. */
  public LogFinder(Path dataFolder, Locations locations) {
    this.locations = locations;
    this.dataFolder = dataFolder;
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
    List<Path> found;
    if (Files.notExists(path) && GLOB.matchesAnyOf(name)) {
      found = expand(path);
    } else if (Files.readAttributes(path, BasicFileAttributes.class).isDirectory()) {
      found = filesIn(path);
    } else {
      return List.of(new LogFile(path, origin, true));
    }
    if (found.isEmpty()) {
      throw new FootfallException("Cannot read " + name + ": it leads to no file; check the path.");
    }
    return found.stream().map(file -> new LogFile(file, origin, false)).toList();
  }

  /** Expands a glob one segment at a time, as a shell does. */
  private List<Path> expand(Path glob) throws IOException {
    List<Path> matches = List.of(requireNonNull(glob.getRoot()));
    for (Path segment : glob) {
      List<Path> next = new ArrayList<>();
      for (Path folder : matches) {
        if (Files.exists(folder.resolve(segment))) {
          next.add(folder.resolve(segment));
        } else if (GLOB.matchesAnyOf(segment.toString()) && Files.isDirectory(folder)) {
          PathMatcher matcher = matcher(segment.toString());
          visible(folder).stream()
              .filter(path -> matcher.matches(Path.of(path.getFileName().toString())))
              .forEach(next::add);
        }
      }
      matches = next;
    }
    return filesAmong(matches);
  }

  private static PathMatcher matcher(String glob) {
    try {
      return FileSystems.getDefault().getPathMatcher("glob:" + glob);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "Cannot read " + glob + ": it is neither a file nor a valid glob; check its brackets.",
          e);
    }
  }

  private List<Path> filesIn(Path folder) throws IOException {
    // A link to a folder could lead in a circle.
    return filesAmong(
        visible(folder).stream()
            .filter(path -> !(Files.isSymbolicLink(path) && Files.isDirectory(path)))
            .toList());
  }

  private List<Path> filesAmong(List<Path> paths) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        files.addAll(filesIn(path));
      } else if (Files.isRegularFile(path)) {
        files.add(path);
      }
    }
    return files;
  }

  private List<Path> visible(Path folder) throws IOException {
    return MoreFiles.listFiles(folder).stream()
        .filter(path -> !path.getFileName().toString().startsWith(".") && !path.equals(dataFolder))
        .sorted()
        .toList();
  }
}
