package io.footfall.live;

import io.footfall.Printable;
import io.footfall.collect.Chunk;
import io.footfall.collect.FileFinder;
import io.footfall.enrich.HashKey;
import io.footfall.follow.Follower;
import io.footfall.follow.LogInput;
import io.footfall.follow.Positions;
import io.footfall.history.ErasedClient;
import io.footfall.settings.Settings;
import io.footfall.steps.LogFinder;
import io.footfall.table.FieldType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One reading of some logs, from half an hour back and then for as long as they grow. One thread
 * advances it, and any may ask for its traffic.
 */
final class LogReading implements Closeable {
  private static final int MOST_COMPLAINTS = 5;

  private final FollowedLogs.Setup setup;
  private final InstantSource clock;
  private final HashKey key;
  private final Positions positions;
  private final FileFinder finder;
  private final RecentLines recent;
  private final Follower follower;
  private final LiveCleaner cleaner;
  private final SeenHits seen = new SeenHits();
  private final Set<String> complaints = new LinkedHashSet<>();

  // Readers see these, under this object's lock.
  private final LiveWindow window = new LiveWindow(LiveWindow.USUAL_BYTES);
  private List<String> fileNotes = List.of();
  private boolean caughtUp;
  private long latestHit;
  private long lastAheadAt;
  private long rejected;
  private long lastRejectedAt;

  LogReading(FollowedLogs.Setup setup, HashKey key, InstantSource clock) {
    Settings settings = setup.settings();
    Instant since = Instant.ofEpochSecond(LiveSource.firstMinute(clock.instant().getEpochSecond()));
    this.setup = setup;
    this.clock = clock;
    this.key = key;
    this.positions = new Positions(since);
    this.finder = LogFinder.withoutOwnFolders(setup.dataFolder(), settings);
    this.recent = new RecentLines(settings, since.getEpochSecond());
    this.cleaner = new LiveCleaner(settings, key);
    this.follower =
        new Follower(setup.logs(), positions, finder, clock, false, recent, complaints::add);
  }

  /** Takes some new lines, and says whether more may be waiting. */
  boolean advance(List<ErasedClient> erased) throws IOException {
    complaints.clear();
    follower.look();
    List<Chunk> chunks = follower.read();
    positions.save();
    LiveErasure erasure = new LiveErasure(erased, key);
    for (Chunk chunk : chunks) {
      take(erasure.filter(cleaner.clean(recent.messages(chunk))));
    }
    boolean more = chunks.size() >= Follower.FULL_BATCH;
    List<String> notes = aboutFiles();
    synchronized (this) {
      fileNotes = notes;
      caughtUp |= !more;
      slide();
    }
    return more;
  }

  synchronized LiveSource.Traffic traffic() {
    slide();
    List<String> notes = new ArrayList<>(fileNotes);
    if (!caughtUp) {
      notes.add("The last half hour is still being read, so these figures will grow.");
    } else if (latestHit > 0 && (window.hasNoHit() || lastAheadAt >= window.first())) {
      notes.add(
          "The latest hit is dated %s, which is not within the last 30 minutes. If it was made just now, check the server's clock and time zone."
              .formatted(
                  FieldType.TIME_TEXT.format(
                      Instant.ofEpochSecond(latestHit).atZone(setup.settings().timezone()))));
    }
    if (lastRejectedAt >= window.first()) {
      notes.add(
          "Lines that could not be read: %s. To learn why, run footfall import on the log."
              .formatted(rejected));
    }
    return window.traffic(notes);
  }

  @Override
  public void close() throws IOException {
    follower.close();
  }

  private synchronized void take(LiveBatch batch) {
    long now = slide();
    seen.forgetBefore(window.first());
    List<LiveRow> fresh = new ArrayList<>();
    for (LiveRow hit : batch.hits()) {
      LiveRow.Key place = hit.key();
      latestHit = Math.max(latestHit, place.time());
      lastAheadAt = place.time() > window.last() ? now : lastAheadAt;
      if (place.time() >= window.first() && place.time() <= window.last() && seen.add(place)) {
        fresh.add(hit);
        if (hit.number(LiveHits.PAGEVIEW) == 1) {
          window.add(PageView.of(hit));
        }
      }
    }
    LiveMinutes.of(fresh, 1).forEach(window::count);
    if (!batch.deadLetters().isEmpty()) {
      rejected = (lastRejectedAt < window.first() ? 0 : rejected) + batch.deadLetters().size();
      lastRejectedAt = now;
    }
  }

  private long slide() {
    long now = clock.instant().getEpochSecond();
    window.moveTo(now);
    return now;
  }

  private List<String> aboutFiles() {
    for (LogInput log : setup.logs()) {
      if (isMissing(log.pattern())) {
        complaints.add(
            "There is no log at %s yet. It is followed once it appears; if it should be there, check the path."
                .formatted(log.pattern()));
      }
    }
    return complaints.stream().limit(MOST_COMPLAINTS).map(Printable::of).toList();
  }

  private boolean isMissing(Path pattern) {
    try {
      return !Files.isRegularFile(pattern) && finder.find(pattern).isEmpty();
    } catch (IOException | IllegalArgumentException unreadable) {
      return false; // The follower has complained of it.
    }
  }
}
