package io.footfall.store;

import io.footfall.FootfallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Folders that may hold visitors' data, and so must go at Ctrl-C or SIGTERM too. */
public final class TemporaryFolders {
  private static final Set<Path> IN_USE = new HashSet<>();

  private static boolean ending;

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFolders::deleteAll));
    } catch (IllegalStateException alreadyEnding) {
      ending = true;
    }
  }

  private TemporaryFolders() {}

  /**
   * A signal deletes only those right in Java's temporary folder. The others are in a writer's
   * scratch, where files that vanish could be committed as no rows.
   */
  public static synchronized Path create(Path parent, String prefix) throws IOException {
    requireRunning();
    Path folder = Files.createTempDirectory(parent, prefix).toAbsolutePath();
    if (parent.equals(ofJava())) {
      IN_USE.add(folder);
    }
    return folder;
  }

  public static Path ofJava() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  public static synchronized void delete(Path folder) throws IOException {
    Disk.deleteTree(folder);
    IN_USE.remove(folder);
  }

  public static synchronized void requireRunning() {
    if (ending) {
      throw new FootfallException("Cannot go on: the command was stopped; run it again.");
    }
  }

  private static synchronized void deleteAll() {
    ending = true;
    for (Path folder : List.copyOf(IN_USE)) {
      try {
        // Its user is still running, and can add no file once it has another name.
        delete(Files.move(folder, folder.resolveSibling(folder.getFileName() + "-ended")));
        delete(folder);
      } catch (NoSuchFileException expected) {
        // A cleaner of the temporary folder has been there.
      } catch (IOException e) {
        System.err.println(FootfallException.cannot("delete " + folder, e).getMessage());
      }
    }
  }
}
