package io.footfall.collect;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the files of a folder or glob, as a shell does: in order, and without hidden ones. */
public final class FileFinder {
  private final List<Path> excluded;

  private FileFinder(List<Path> excluded) {
    this.excluded = excluded;
  }

  /** These folders are found only by their full name, also where a link leads to their parent. */
  public static FileFinder without(List<Path> folders) {
    return new FileFinder(folders.stream().map(path -> path.toAbsolutePath().normalize()).toList());
  }

  public static boolean isGlob(String name) {
    return name.chars().anyMatch(letter -> "*?[{".indexOf(letter) >= 0);
  }

  /**
   * The regular files that an absolute path leads to.
   *
   * @throws IllegalArgumentException if its brackets do not pair
   */
  public List<Path> find(Path pattern) throws IOException {
    List<Path> matches = List.of(requireNonNull(pattern.getRoot()));
    for (Path segment : pattern) {
      List<Path> next = new ArrayList<>();
      for (Path folder : matches) {
        if (Files.exists(folder.resolve(segment))) {
          next.add(folder.resolve(segment));
        } else if (isGlob(segment.toString()) && Files.isDirectory(folder)) {
          PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + segment);
          visible(folder).stream()
              .filter(path -> matcher.matches(Path.of(path.getFileName().toString())))
              .forEach(next::add);
        }
      }
      matches = next;
    }
    return filesAmong(matches);
  }

  /** The entries of one folder. */
  public List<Path> visible(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(path -> !path.getFileName().toString().startsWith("."))
          .filter(path -> excluded.stream().noneMatch(other -> isSame(path, other)))
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** The names come first, since a follower asks this of every file several times a second. */
  private static boolean isSame(Path entry, Path folder) {
    try {
      return entry.getFileName().equals(folder.getFileName()) && Files.isSameFile(entry, folder);
    } catch (IOException missing) {
      return false;
    }
  }

  private List<Path> filesAmong(List<Path> paths) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        // A link to a folder could lead in a circle.
        files.addAll(
            filesAmong(
                visible(path).stream()
                    .filter(entry -> !(Files.isSymbolicLink(entry) && Files.isDirectory(entry)))
                    .toList()));
      } else if (Files.isRegularFile(path)) {
        files.add(path);
      }
    }
    return files;
  }
}
