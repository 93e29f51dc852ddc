package io.footfall.steps;

import io.footfall.Progress;
import io.footfall.collect.Chunk;
import io.footfall.collect.LandedFormat;
import io.footfall.history.Mentions;
import io.footfall.line.LineReader;
import io.footfall.store.Disk;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Strikes the lines that mention erased clients from landed files. Each gives way to a comment of
 * the same length, so that its stream keeps its offsets and line numbers.
 */
public final class LandingEraser {
  private final Landing landing;
  private final Set<Path> settled = new HashSet<>();

  /** To be made before an import of the folder, so that no line is struck before it was read. */
  public LandingEraser(Landing landing) throws IOException {
    this.landing = landing;
    landing.files().stream().filter(file -> !Landing.isOpen(file)).forEach(settled::add);
  }

  /**
   * The caller holds the data folder's lock, so that no import moves a file meanwhile.
   *
   * @return the files that still hold a client, since they are damaged or an agent is writing them
   */
  public List<Path> erase(Mentions clients, Progress progress) throws IOException {
    List<Path> archived = new ArrayList<>();
    for (Path day : landing.archivedDays()) {
      archived.addAll(Landing.filesIn(day));
    }
    settled.addAll(archived);
    List<Path> files = new ArrayList<>(landing.files());
    files.addAll(archived);

    // Hidden, so that no import reads what a crash leaves of it.
    Path temporary = landing.folder().resolve(".erasing");
    Files.deleteIfExists(temporary);
    List<Path> left = new ArrayList<>();
    progress.begin("Landed files", files.size());
    for (Path file : files) {
      if (holds(file, clients) && !(settled.contains(file) && rewrite(file, clients, temporary))) {
        left.add(file);
      }
      progress.advance(1);
    }
    return left;
  }

  /** Looks at the bare bytes, so it also sees into a record that is damaged or cut short. */
  private static boolean holds(Path file, Mentions clients) throws IOException {
    try (InputStream content = Landing.open(file).content()) {
      LineReader lines = new LineReader(content);
      while (lines.advance()) {
        if (clients.areIn(lines.bytes(), lines.start(), lines.end())) {
          return true;
        }
      }
      return false;
    }
  }

  private static boolean rewrite(Path file, Mentions clients, Path temporary) throws IOException {
    try {
      try (InputStream in = new BufferedInputStream(Files.newInputStream(file));
          OutputStream out = new BufferedOutputStream(Disk.newPrivateFile(temporary))) {
        for (Chunk chunk = LandedFormat.read(in); chunk != null; chunk = LandedFormat.read(in)) {
          strike(chunk, clients, out);
        }
      }
      Disk.moveOver(temporary, file);
      return true;
    } catch (LandedFormat.DamageException e) {
      return false;
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** Writes a chunk in parts: each line that must go, and the stretches between. */
  private static void strike(Chunk chunk, Mentions clients, OutputStream out) throws IOException {
    byte[] bytes = chunk.bytes();
    if (chunk.label().hashAfterErased() != null) {
      out.write(LandedFormat.encode(chunk));
      return;
    }
    long hash = chunk.label().hash();
    int written = 0;
    int start = 0;
    while (start < bytes.length) {
      int end = start;
      while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
        end++;
      }
      boolean isCrLf = end + 1 < bytes.length && bytes[end] == '\r' && bytes[end + 1] == '\n';
      int next = Math.min(bytes.length, end + (isCrLf ? 2 : 1));
      if (clients.areIn(bytes, start, end)) {
        write(chunk, written, hash, null, Arrays.copyOfRange(bytes, written, start), out);
        long before = Chunk.extendHash(hash, bytes, written, start);
        hash = Chunk.extendHash(before, bytes, start, next);
        byte[] comment = Arrays.copyOfRange(bytes, start, next);
        Arrays.fill(comment, 0, end - start, (byte) '#');
        write(chunk, start, before, hash, comment, out);
        written = next;
      }
      start = next;
    }
    write(chunk, written, hash, null, Arrays.copyOfRange(bytes, written, bytes.length), out);
  }

  private static void write(
      Chunk whole, int from, long hash, @Nullable Long hashAfter, byte[] bytes, OutputStream out)
      throws IOException {
    Chunk.Label label = whole.label();
    if (bytes.length > 0) {
      Chunk.Label part =
          new Chunk.Label(
              label.stream(),
              label.offset() + from,
              hash,
              label.site(),
              label.server(),
              label.file(),
              hashAfter);
      out.write(LandedFormat.encode(new Chunk(part, bytes)));
    }
  }
}
