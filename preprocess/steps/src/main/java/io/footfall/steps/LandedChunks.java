package io.footfall.steps;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.collect.Chunk;
import io.footfall.collect.LandedFormat;
import io.footfall.ledger.StreamCursor;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The chunks that one import has read from landed files, by stream. */
final class LandedChunks implements Closeable {
  private final Path scratch;
  private final Progress progress;
  private final Map<String, List<ChunkSpool.Entry>> streams = new LinkedHashMap<>();
  private final Map<Path, List<ChunkSpool.Entry>> soundLandedFiles = new LinkedHashMap<>();
  private @Nullable ChunkSpool spool;

  LandedChunks(Path scratch, Progress progress) {
    this.scratch = scratch;
    this.progress = progress;
  }

  /** Reads a landed file that the user named. */
  void addNamed(String name, InputStream content) throws IOException {
    read(name, content, chunk -> keep(chunk));
  }

  void addLanding(Landing landing) throws IOException {
    for (Path listed : landing.files()) {
      Landing.Opened file = openUnlessUnsettled(listed);
      if (file == null) {
        continue;
      }
      List<ChunkSpool.Entry> entries = new ArrayList<>();
      try (InputStream content = file.content()) {
        ChunkTaker taker =
            chunk -> {
              entries.add(keep(chunk));
              progress.advance(chunk.bytes().length);
            };
        if (read(file.path().toString(), content, taker)) {
          soundLandedFiles.put(file.path(), entries);
        }
      }
    }
  }

  /** Adds the earlier chunks of some streams, going back no further than they need. */
  void addArchived(Landing landing, Map<String, StreamCursor> cursors) throws IOException {
    Set<String> wanted = new HashSet<>(cursors.keySet());
    for (Path day : landing.archivedDays()) {
      for (Map.Entry<String, StreamCursor> stream : cursors.entrySet()) {
        if (wanted.contains(stream.getKey()) && hasAllBefore(stream.getKey(), stream.getValue())) {
          wanted.remove(stream.getKey());
        }
      }
      if (wanted.isEmpty()) {
        return;
      }
      for (Path file : Landing.filesIn(day)) {
        try (InputStream content = Files.newInputStream(file)) {
          read(
              file.toString(),
              content,
              chunk -> {
                if (wanted.contains(chunk.label().stream())) {
                  keep(chunk);
                }
              });
        }
      }
    }
  }

  Set<String> streams() {
    return streams.keySet();
  }

  /** The names that the logs had when these chunks were read. */
  Set<String> logNames() {
    return streams.values().stream()
        .flatMap(List::stream)
        .map(chunk -> chunk.label().file())
        .collect(toSet());
  }

  List<ChunkSpool.Entry> chunksOf(String stream) {
    return requireNonNull(streams.get(stream));
  }

  Assembly assemble(String stream, StreamCursor from) throws IOException {
    return new Assembly(requireNonNull(spool), chunksOf(stream), from);
  }

  /**
   * Whether a stream is here from its first byte up to all that was read of it before. One with
   * lines erased since is not: the ledger would take it for another log, and count it twice.
   */
  boolean hasAllBefore(String stream, StreamCursor cursor) throws IOException {
    boolean isAltered =
        cursor.frontier() != null
            && chunksOf(stream).stream().anyMatch(chunk -> chunk.label().hashAfterErased() != null);
    return !isAltered && assemble(stream, Assembly.START).end() >= cursor.reach();
  }

  /** The undamaged files of the landing folder that hold none of some chunks. */
  List<Path> landedFilesWithout(Set<ChunkSpool.Entry> chunks) {
    return soundLandedFiles.entrySet().stream()
        .filter(file -> file.getValue().stream().noneMatch(chunks::contains))
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public void close() throws IOException {
    if (spool != null) {
      spool.close();
    }
  }

  private interface ChunkTaker {
    void take(Chunk chunk) throws IOException;
  }

  /** HDFS cannot give a file that was open while its data nodes restarted, until it is closed. */
  private Landing.@Nullable Opened openUnlessUnsettled(Path file) throws IOException {
    try {
      return Landing.open(file);
    } catch (FootfallException e) {
      if (!String.valueOf(e.getMessage()).contains("Cannot obtain block length")) {
        throw e;
      }
      progress.notice(
          "Passed over %s for now: it was open when HDFS stopped; a later import reads it, once its agent or HDFS has closed it."
              .formatted(file));
      return null;
    }
  }

  /** Passes on the chunks of a file, and says whether it is free of damage. */
  private boolean read(String name, InputStream content, ChunkTaker taker) throws IOException {
    InputStream in = new BufferedInputStream(content, 1 << 16);
    long records = 0;
    try {
      for (Chunk chunk = LandedFormat.read(in); chunk != null; chunk = LandedFormat.read(in)) {
        taker.take(chunk);
        records++;
      }
      return true;
    } catch (LandedFormat.DamageException e) {
      progress.notice(
          "Passed over %s from its record %d on: it is damaged, or no agent wrote it; restore it or move it away."
              .formatted(name, records + 1));
      return false;
    }
  }

  private ChunkSpool.Entry keep(Chunk chunk) throws IOException {
    if (spool == null) {
      spool = new ChunkSpool(scratch);
    }
    ChunkSpool.Entry entry = spool.add(chunk);
    streams.computeIfAbsent(chunk.label().stream(), stream -> new ArrayList<>()).add(entry);
    return entry;
  }
}
