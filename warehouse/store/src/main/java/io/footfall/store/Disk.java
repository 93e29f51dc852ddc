package io.footfall.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import io.footfall.FootfallException;
import io.footfall.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** File operations that are private to the owner and survive a power cut. */
public final class Disk {
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  private static final String UNFINISHED = ".new-";

  private Disk() {}

  /** Makes a folder that only its owner can enter, since logs hold personal data. */
  public static void createPrivateFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(requireNonNull(folder.getParent()));
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
  }

  /** It need not be the process's user, as a mounted share may give all files to one. */
  static UserPrincipal ownerOfNewFiles(Path folder) throws IOException {
    Path probe = Files.createTempFile(folder, ".owner-", "");
    try {
      return Files.getOwner(probe);
    } finally {
      Files.delete(probe);
    }
  }

  /** Puts a file in place whole, or not at all, by way of a temporary file in {@code scratch}. */
  public static void replace(Path file, byte[] content, Path scratch) throws IOException {
    Path temporary = Files.createTempFile(scratch, UNFINISHED, "");
    try {
      Files.write(temporary, content);
      moveOver(temporary, file);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** Deletes what a {@link #replace} that was killed has left in its scratch folder. */
  public static void deleteUnfinished(Path scratch) throws IOException {
    for (Path file : MoreFiles.listFiles(scratch)) {
      if (file.getFileName().toString().startsWith(UNFINISHED)) {
        Files.deleteIfExists(file);
      }
    }
  }

  /** Makes a file that only its owner can read. */
  public static OutputStream newPrivateFile(Path file) throws IOException {
    return Channels.newOutputStream(
        Files.newByteChannel(
            file,
            Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))));
  }

  /** Puts a finished file in the place of another, in one step. */
  public static void moveOver(Path finished, Path file) throws IOException {
    sync(finished);
    Files.move(finished, file, StandardCopyOption.ATOMIC_MOVE);
    sync(requireNonNull(file.getParent()));
  }

  /** Hadoop's files are synced as they are closed. */
  static void sync(Path fileOrFolder) throws IOException {
    if (Locations.isLocal(fileOrFolder)) {
      try (FileChannel channel = FileChannel.open(fileOrFolder)) {
        channel.force(true);
      }
    }
  }

  /** Syncs many files at once, which lets the file system serve them with few journal writes. */
  static void syncAll(Collection<Path> paths) throws IOException {
    try (Workers workers = new Workers(16, paths.size())) {
      for (Path path : paths) {
        workers.submit(() -> sync(path));
      }
      workers.awaitAll();
    }
  }

  /** A folder's entries, without the markers and checksums that Hadoop leaves. */
  public static List<Path> visibleFiles(Path folder) throws IOException {
    return MoreFiles.listFiles(folder).stream()
        .filter(path -> !path.getFileName().toString().matches("[._].*"))
        .sorted()
        .toList();
  }

  public static long sizeOf(List<Path> files) throws IOException {
    long bytes = 0;
    for (Path file : files) {
      bytes += Files.size(file);
    }
    return bytes;
  }

  public static void deleteTree(Path path) throws IOException {
    if (Files.exists(path)) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Deletes a file, and the folders below {@code root} that this leaves empty. */
  static void deleteWithEmptyFolders(Path file, Path root) throws IOException {
    try {
      for (Path path = file; path != null && !path.equals(root); path = path.getParent()) {
        Files.deleteIfExists(path);
      }
    } catch (DirectoryNotEmptyException expected) {
      // The rest of the path is in use.
    }
  }

  public static byte[] toJson(Object value) {
    return JSON.toJson(value).getBytes(UTF_8);
  }

  public static <T> T readJson(Path file, Class<T> type) throws IOException {
    return parseJson(file, Files.readString(file), type);
  }

  static <T> T parseJson(Path file, String text, Class<T> type) {
    try {
      T value = JSON.fromJson(text, type);
      if (value == null) {
        throw new JsonParseException("empty");
      }
      return value;
    } catch (JsonParseException e) {
      throw new FootfallException(
          "Cannot read " + file + ": it is damaged; restore the data folder from a backup.", e);
    }
  }
}
