package io.footfall.follow;

import io.footfall.collect.Chunk;
import io.footfall.collect.FileFinder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows the files of some inputs, whatever rotation does to them. For one thread. */
public final class Follower implements Closeable {
  private static final int MOST_OPEN_FILES = 256;

  /** A batch with fewer chunks holds all that the files had. */
  public static final int FULL_BATCH = 16;

  private final List<LogInput> inputs;
  private final Positions positions;
  private final FileFinder finder;
  private final InstantSource clock;
  private final boolean once;
  private final @Nullable Lookback lookback;
  private final Consumer<String> complaints;
  private final Recognizer recognizer;
  private final Map<Object, FollowedFile> open = new LinkedHashMap<>();
  private final Set<String> damagedStamps = new HashSet<>();
  private final Set<Object> keysReadOnce = new HashSet<>();
  private final byte[] buffer = new byte[Chunk.LARGEST];
  private boolean anyLeftUnopened;

  /**
   * @param once whether each file is read only up to where it first ends
   * @param lookback null to read each file from its start
   * @param complaints takes a sentence for each file that cannot be read, perhaps again and again
   */
  public Follower(
      List<LogInput> inputs,
      Positions positions,
      FileFinder finder,
      InstantSource clock,
      boolean once,
      @Nullable Lookback lookback,
      Consumer<String> complaints) {
    this.inputs = inputs;
    this.positions = positions;
    this.finder = finder;
    this.clock = clock;
    this.once = once;
    this.lookback = lookback;
    this.complaints = complaints;
    this.recognizer = new Recognizer(positions);
  }

  /** Opens the files that are new or have changed, and notices renaming and truncation. */
  public void look() throws IOException {
    Map<Object, Listed> listing = list();
    anyLeftUnopened = false;
    for (Listed file : listing.values()) {
      if (!open.containsKey(file.key())
          && !keysReadOnce.contains(file.key())
          && !positions.isSent(file.stamp())
          && !damagedStamps.contains(file.stamp())) {
        start(file);
      }
    }
    for (FollowedFile file : List.copyOf(open.values())) {
      attempt(file, () -> file.update(listing));
    }
  }

  /**
   * The next chunks, from each file in turn. The positions must not be saved until they are safe.
   */
  public List<Chunk> read() throws IOException {
    List<Chunk> batch = new ArrayList<>();
    for (int before = -1; before < batch.size() && batch.size() < FULL_BATCH; ) {
      before = batch.size();
      for (FollowedFile file : List.copyOf(open.values())) {
        if (batch.size() < FULL_BATCH && !waitsToBeUnpacked(file)) {
          // To the back of the queue, so that a long file does not starve the others.
          open.put(file.listed().key(), open.remove(file.listed().key()));
          attempt(file, () -> file.readInto(batch, buffer));
        }
      }
    }
    for (FollowedFile file : List.copyOf(open.values())) {
      if (file.isOver() || (anyLeftUnopened && file.isIdle())) {
        stop(file);
      }
    }
    return batch;
  }

  /** With {@code once}, whether every file has been read. */
  public boolean isDone() {
    return once && open.isEmpty() && !anyLeftUnopened;
  }

  @Override
  public void close() throws IOException {
    for (FollowedFile file : List.copyOf(open.values())) {
      stop(file);
    }
  }

  private interface FileWork {
    void run() throws IOException;
  }

  /** One decompressor at a time, since some take tens of megabytes. */
  private boolean waitsToBeUnpacked(FollowedFile file) {
    return file.isCompressed()
        && !file.isBeingUnpacked()
        && open.values().stream().anyMatch(FollowedFile::isBeingUnpacked);
  }

  private Map<Object, Listed> list() {
    List<Listed> files = new ArrayList<>();
    for (LogInput input : inputs) {
      try {
        files.addAll(input.list(finder, positions.followedSince(input)));
      } catch (IOException | IllegalArgumentException e) {
        complain(input.pattern(), Causes.of(e));
      }
    }
    positions.keepStamps(files.stream().map(Listed::stamp).collect(Collectors.toSet()));
    // In case not all can be open, the live logs come first. Empty files come last: they never
    // count as sent, so they would take the same places at every look.
    files.sort(
        Comparator.comparing((Listed file) -> file.size() == 0)
            .thenComparing(Listed::modified, Comparator.reverseOrder()));
    Map<Object, Listed> listing = new LinkedHashMap<>();
    files.forEach(file -> listing.putIfAbsent(file.key(), file));
    return listing;
  }

  private void start(Listed file) {
    if (open.size() >= MOST_OPEN_FILES) {
      anyLeftUnopened = true;
      return;
    }
    try {
      LogContent content = new LogContent(file.path(), lookback);
      FollowedFile opened = new FollowedFile(file, content, recognizer, positions, clock, once);
      open.put(file.key(), opened);
      // The name may have gone to another file since the listing.
      if (Listed.of(file.path(), file.input())
          .filter(now -> now.key().equals(file.key()))
          .isEmpty()) {
        open.remove(file.key());
        opened.close();
        anyLeftUnopened = true;
      }
    } catch (IOException e) {
      if (Files.exists(file.path())) {
        complain(file.path(), Causes.of(e));
      } else {
        anyLeftUnopened = true;
      }
    }
  }

  private void attempt(FollowedFile file, FileWork work) throws IOException {
    try {
      work.run();
      if (file.isOver() && file.isCompressed()) {
        stop(file);
      }
    } catch (IOException e) {
      complain(
          file.listed().path(), file.isCompressed() ? "it is cut short or damaged" : Causes.of(e));
      if (file.isCompressed()) {
        damagedStamps.add(file.listed().stamp());
      }
      stop(file);
    }
  }

  private void stop(FollowedFile file) throws IOException {
    open.remove(file.listed().key());
    if (once) {
      keysReadOnce.add(file.listed().key());
    }
    file.close();
  }

  private void complain(Path path, String cause) {
    complaints.accept(
        "Cannot read " + path + ": " + cause + "; mend it, or leave it out of the inputs.");
  }
}
