package io.footfall.store;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.footfall.store.Manifest.Superseded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The commit protocol: move the new files into place, sync them, then swap the manifest.
 *
 * <p>The work folder exists for as long as files may lie about that no manifest names. A writer
 * that finds one knows that its forerunner died, and sweeps those files away.
 */
final class Publisher {
  /** How long a reader may go on using the state that it started with. */
  static final Duration GRACE = Duration.ofHours(1);

  private static final Pattern MARKS = Pattern.compile(DataFolder.LEDGER + "/marks-(\\d+)\\.bin");
  private static final Pattern RECORD = Pattern.compile(".+-(\\d+)\\.(?:json|bin)");

  private final Path root;
  private final Path work;
  private final Map<Path, Path> moves = new LinkedHashMap<>();
  private Predicate<String> purged = path -> false;
  private boolean halfPublished;

  Publisher(Path root) {
    this.root = root;
    this.work = root.resolve(DataFolder.WORK);
  }

  static String marksPath(long commit) {
    return DataFolder.LEDGER + "/marks-" + commit + ".bin";
  }

  void prepare(Manifest current) throws IOException {
    if (Files.exists(work)) {
      sweep(current);
      MoreFiles.deleteDirectoryContents(work, RecursiveDeleteOption.ALLOW_INSECURE);
    } else if (hasLaterRecords(current)) {
      sweep(current);
    }
    Disk.createPrivateFolder(work);
  }

  /** Notes a file, or a folder of files, to be published under a path of the data folder. */
  void add(Path staged, String path) {
    moves.put(staged, root.resolve(path));
  }

  /** Has this commit delete the chosen superseded files at once, whoever may be reading them. */
  void purge(Predicate<String> paths) {
    purged = purged.or(paths);
  }

  /** Returns the manifest that is now current. */
  Manifest publish(Manifest current, Manifest draft) throws IOException {
    Instant now = Instant.now();
    Set<String> replaced = new TreeSet<>(current.currentPaths());
    replaced.removeAll(draft.currentPaths());
    List<Superseded> candidates = new ArrayList<>(current.superseded());
    candidates.add(new Superseded(now.getEpochSecond(), List.copyOf(replaced)));

    List<Superseded> superseded = new ArrayList<>();
    List<String> expired = new ArrayList<>();
    for (Superseded files : candidates) {
      boolean inGrace = Instant.ofEpochSecond(files.epochSecond()).plus(GRACE).isAfter(now);
      List<String> kept = new ArrayList<>();
      files.paths().forEach(path -> (inGrace && !purged.test(path) ? kept : expired).add(path));
      if (!kept.isEmpty()) {
        superseded.add(new Superseded(files.epochSecond(), kept));
      }
    }
    if (moves.isEmpty()
        && expired.isEmpty()
        && (current.shown() == null || draft.shown() != null)
        && draft.tables().equals(current.tables())
        && draft.settings().equals(current.settings())
        && draft.ownStatistics().equals(current.ownStatistics())) {
      return current;
    }
    Manifest next = draft.withSuperseded(superseded);

    halfPublished = true;
    moveIntoPlace();
    Disk.replace(root.resolve(DataFolder.MANIFEST), Disk.toJson(next), work);
    for (String path : expired) {
      Disk.deleteWithEmptyFolders(root.resolve(path), root);
    }
    halfPublished = false;
    return next;
  }

  /** Removes the work folder, unless it must tell the next writer to sweep. Says which. */
  boolean cleanUp() throws IOException {
    if (halfPublished) {
      MoreFiles.deleteDirectoryContents(work, RecursiveDeleteOption.ALLOW_INSECURE);
    } else {
      Disk.deleteTree(work);
    }
    return !halfPublished;
  }

  private void moveIntoPlace() throws IOException {
    Disk.createPrivateFolder(root.resolve(DataFolder.TABLES));
    Disk.createPrivateFolder(root.resolve(DataFolder.LEDGER));
    Set<Path> touched = new LinkedHashSet<>();
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      MoreFiles.createParentDirectories(move.getValue());
      Files.move(move.getKey(), move.getValue());
      if (Files.isDirectory(move.getValue())) {
        touched.addAll(MoreFiles.listFiles(move.getValue()));
      }
      for (Path path = move.getValue();
          path != null && path.startsWith(root);
          path = path.getParent()) {
        touched.add(path);
      }
    }
    if (Locations.isLocal(root)) {
      Disk.syncAll(touched);
    }
  }

  /** As after a backup was copied back over the folder. */
  private boolean hasLaterRecords(Manifest current) throws IOException {
    Path ledger = root.resolve(DataFolder.LEDGER);
    return current.commit() > 0
        && Files.exists(ledger)
        && MoreFiles.listFiles(ledger).stream()
            .map(file -> RECORD.matcher(file.getFileName().toString()))
            .anyMatch(name -> name.matches() && Long.parseLong(name.group(1)) > current.commit());
  }

  private void sweep(Manifest current) throws IOException {
    Set<String> named = current.currentPaths();
    current.superseded().forEach(files -> named.addAll(files.paths()));
    for (String folder : List.of(DataFolder.TABLES, DataFolder.LEDGER)) {
      for (Path file : pathsBelow(root.resolve(folder))) {
        String path = root.relativize(file).toString();
        Matcher marks = MARKS.matcher(path);
        if (marks.matches()
            ? Long.parseLong(marks.group(1)) > current.commit()
            : !named.contains(path)) {
          Disk.deleteWithEmptyFolders(file, root);
        }
      }
    }
    if (current.commit() == 0) {
      Files.deleteIfExists(root.resolve(DataFolder.KEY));
      Disk.deleteTree(root.resolve(DataFolder.TABLES));
      Disk.deleteTree(root.resolve(DataFolder.LEDGER));
    }
  }

  /** With the folders: a sweep that was cut short may have left one empty where a move must go. */
  private static List<Path> pathsBelow(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.skip(1).toList();
    }
  }
}
