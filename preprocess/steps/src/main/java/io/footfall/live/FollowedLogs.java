package io.footfall.live;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.enrich.HashKey;
import io.footfall.follow.LogInput;
import io.footfall.history.ErasedClient;
import io.footfall.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The last half hour of some local logs, which a thread follows. It writes nothing. */
public final class FollowedLogs implements LiveSource {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);
  private static final int MOST_NAMES = 3;

  /**
   * What to follow, and whom to leave out.
   *
   * @param dataFolder holds no logs
   * @param key the data folder's, which is asked for only once a client is erased
   * @param faults takes the first of several failures in a row
   */
  public record Setup(
      List<LogInput> logs,
      Settings settings,
      Path dataFolder,
      Supplier<List<ErasedClient>> erased,
      Supplier<HashKey> key,
      Consumer<Throwable> faults) {}

  private final Setup setup;
  private final InstantSource clock;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final CountDownLatch begun = new CountDownLatch(1);
  private final Thread thread = new Thread(this::follow, "live-follower");
  private volatile @Nullable LogReading reading;
  private volatile @Nullable FootfallException fault;
  private List<ErasedClient> erased = List.of();

  private FollowedLogs(Setup setup, InstantSource clock) {
    this.setup = setup;
    this.clock = clock;
  }

  public static FollowedLogs start(Setup setup, InstantSource clock) {
    LiveCleaner.check(setup.settings());
    FollowedLogs logs = new FollowedLogs(setup, clock);
    logs.thread.setDaemon(true);
    logs.thread.start();
    return logs;
  }

  @Override
  public String name() {
    List<LogInput> logs = setup.logs();
    return logs.size() > MOST_NAMES
        ? logs.size() + " logs"
        : logs.stream().map(log -> Printable.of(log.pattern().toString())).collect(joining(", "));
  }

  @Override
  public Traffic read() {
    Uninterruptibles.awaitUninterruptibly(begun);
    LogReading current = reading;
    FootfallException failure = fault;
    if (failure != null || current == null) {
      throw new LiveFault(
          LiveFault.Kind.OUTAGE,
          failure == null
              ? "Cannot follow the logs any more; start footfall serve again."
              : String.valueOf(failure.getMessage()),
          failure);
    }
    return current.traffic();
  }

  @Override
  public void close() {
    closed.countDown();
    Uninterruptibles.joinUninterruptibly(thread, TIME_TO_STOP);
  }

  private void follow() {
    try {
      boolean more;
      do {
        more = attempt();
        begun.countDown();
      } while (!Uninterruptibles.awaitUninterruptibly(
          closed, more ? Duration.ZERO : BETWEEN_LOOKS));
    } finally {
      replace(null);
      begun.countDown();
    }
  }

  /** While it fails nothing is shown, since the failure may hide an erase. */
  private boolean attempt() {
    try {
      boolean more = currentReading().advance(erased);
      fault = null;
      return more;
    } catch (IOException | RuntimeException e) {
      if (fault == null) {
        setup.faults().accept(e);
      }
      fault =
          e instanceof FootfallException known
              ? known
              : new FootfallException(
                  "Cannot follow the logs; see what footfall serve has printed.", e);
      return false;
    }
  }

  /** The window knows no client, so after an erase the logs are read again without that one. */
  private LogReading currentReading() {
    List<ErasedClient> latest = setup.erased().get();
    LogReading current = reading;
    if (current == null || !new HashSet<>(erased).containsAll(latest)) {
      HashKey key = latest.isEmpty() ? new HashKey(HashKey.newSecret()) : setup.key().get();
      current = new LogReading(setup, key, clock);
      replace(current);
    }
    erased = latest;
    return current;
  }

  private void replace(@Nullable LogReading next) {
    LogReading earlier = reading;
    reading = next;
    try {
      if (earlier != null) {
        earlier.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
