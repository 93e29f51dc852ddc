package io.footfall.steps;

import com.google.common.collect.Lists;
import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.collect.FileFinder;
import io.footfall.collect.LandedFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The folder that agents deliver to, and the archive in it, which has a folder for each day. */
public final class Landing {
  /** A sink closes its file within minutes, so one that stays open this long has crashed. */
  private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

  private static final FileFinder FINDER = FileFinder.without(List.of());

  /** A landed file, opened under the name that it has now. */
  record Opened(Path path, InputStream content) {}

  private final Path folder;
  private final Path archive;
  private final List<Path> imported = new ArrayList<>();

  public Landing(Path folder) {
    this.folder = folder;
    this.archive = folder.resolve("archive");
  }

  /** Moves the files that have nothing more to give. To be called once that is committed. */
  public void archiveImported(Progress progress) {
    Path today = archive.resolve(LocalDate.now(ZoneOffset.UTC).toString());
    try {
      if (!imported.isEmpty()) {
        Files.createDirectories(today);
      }
      for (Path file : imported) {
        String name = file.getFileName().toString();
        Path target = today.resolve(name);
        Files.move(file, Files.exists(target) ? today.resolve(UUID.randomUUID() + name) : target);
      }
    } catch (IOException e) {
      progress.notice(FootfallException.sentence("move imported files to " + archive, e));
    }
    imported.clear();
  }

  Path folder() {
    return folder;
  }

  Path archive() {
    return archive;
  }

  /** The files that wait, closed or not. */
  List<Path> files() throws IOException {
    return filesIn(folder);
  }

  /** The archive's days, the latest first. */
  List<Path> archivedDays() throws IOException {
    return Files.isDirectory(archive) ? Lists.reverse(FINDER.visible(archive)) : List.of();
  }

  static List<Path> filesIn(Path parent) throws IOException {
    return Files.isDirectory(parent)
        ? FINDER.visible(parent).stream().filter(Files::isRegularFile).toList()
        : List.of();
  }

  /** Opens a listed file, which its sink may since have renamed, or deleted after a failure. */
  static Opened open(Path file) throws IOException {
    try {
      return new Opened(file, Files.newInputStream(file));
    } catch (NoSuchFileException e) {
      if (!isOpen(file)) {
        throw e;
      }
      Path closed = file.resolveSibling(LandedFormat.closedName(file.getFileName().toString()));
      return Files.exists(closed) ? open(closed) : new Opened(file, InputStream.nullInputStream());
    }
  }

  /** Notes that all that a file holds so far is in the transaction. */
  void markImported(Path file) throws IOException {
    try {
      if (!isOpen(file)
          || Files.getLastModifiedTime(file)
              .toInstant()
              .isBefore(Instant.now().minus(ABANDONED_AFTER))) {
        imported.add(file);
      }
    } catch (NoSuchFileException closedSince) {
      // The next import finds it under its new name.
    }
  }

  static boolean isOpen(Path file) {
    return file.toString().endsWith(LandedFormat.OPEN_SUFFIX);
  }
}
