package io.footfall.flume;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.footfall.collect.FileFinder;
import io.footfall.follow.Causes;
import io.footfall.follow.Follower;
import io.footfall.follow.LogInput;
import io.footfall.follow.Positions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flume.ChannelException;
import org.apache.flume.Context;
import org.apache.flume.Event;
import org.apache.flume.FlumeException;
import org.apache.flume.source.AbstractPollableSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Flume source that sends every byte of some logs at least once, labelled so that an import
 * counts each line exactly once.
 */
public final class TailSource extends AbstractPollableSource {
  private static final Logger LOG = LoggerFactory.getLogger(TailSource.class);

  private record Running(Positions positions, Follower follower) {}

  private final Set<String> complaints = new HashSet<>();
  private Context context = new Context();
  private List<LogInput> inputs = List.of();
  private @Nullable Running running;
  private List<Event> uncommitted = List.of();
  private volatile boolean done;
  private volatile boolean leftOutFiles;
  private volatile @Nullable Instant blockedSince;

  @Override
  protected void doConfigure(Context given) {
    context = given;
    inputs =
        given.getSubProperties("inputs.").keySet().stream()
            .filter(key -> key.endsWith(".path"))
            .sorted()
            .map(key -> input("inputs." + key.substring(0, key.length() - "path".length())))
            .toList();
    if (inputs.isEmpty() || given.getString("positionFile") == null) {
      throw new FlumeException("positionFile and inputs.1.path must be set");
    }
  }

  @Override
  protected void doStart() {
    try {
      Positions positions = new Positions(Path.of(context.getString("positionFile")), LOG::warn);
      List<Path> excluded = new ArrayList<>(List.of(positions.folder()));
      context.getSubProperties("exclude.").values().forEach(path -> excluded.add(Path.of(path)));
      uncommitted = List.of();
      running =
          new Running(
              positions,
              new Follower(
                  inputs,
                  positions,
                  FileFinder.without(excluded),
                  InstantSource.system(),
                  context.getBoolean("once", false),
                  null,
                  this::leaveOut));
    } catch (IOException e) {
      throw new FlumeException("Cannot read the position file", e);
    }
  }

  @Override
  protected Status doProcess() {
    Running now = requireNonNull(running);
    try {
      // Also while the channel is full, so that no file is rotated away unopened.
      now.follower().look();
      if (uncommitted.isEmpty()) {
        uncommitted = now.follower().read().stream().map(ChunkEvents::toEvent).toList();
      }
      boolean any = !uncommitted.isEmpty();
      if (any) {
        getChannelProcessor().processEventBatch(uncommitted);
        uncommitted = List.of();
      }
      now.positions().save();
      blockedSince = null;
      done = now.follower().isDone();
      return any ? Status.READY : Status.BACKOFF;
    } catch (ChannelException | IllegalStateException | IOException e) {
      blockedSince = requireNonNullElse(blockedSince, Instant.now());
      complain(
          "Cannot store lines in the agent's state folder: " + Causes.of(e) + "; make room there.");
      return Status.BACKOFF;
    }
  }

  @Override
  protected void doStop() {
    try {
      if (running != null) {
        running.follower().close();
      }
    } catch (IOException e) {
      throw new FlumeException("Cannot close the logs", e);
    }
  }

  /** With {@code once} set, whether the channel has all that could be read. */
  boolean isDone() {
    return done;
  }

  boolean hasLeftOutFiles() {
    return leftOutFiles;
  }

  /** Whether it has been unable to store lines or positions for so long. */
  boolean hasBeenBlockedFor(Duration duration) {
    Instant since = blockedSince;
    return since != null && since.plus(duration).isBefore(Instant.now());
  }

  private LogInput input(String prefix) {
    return new LogInput(
        Path.of(context.getString(prefix + "path")).toAbsolutePath().normalize(),
        context.getString(prefix + "site"),
        context.getString(prefix + "server"));
  }

  private void leaveOut(String sentence) {
    leftOutFiles = true;
    complain(sentence);
  }

  private void complain(String sentence) {
    // Without its numbers, a complaint that only counts free bytes anew is the same one.
    if (complaints.add(sentence.replaceAll(" \\d+", ""))) {
      LOG.warn(sentence);
    }
  }
}
