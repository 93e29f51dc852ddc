package io.footfall.live;

import com.google.common.collect.Comparators;
import com.google.gson.Gson;
import io.footfall.enrich.HashKey;
import io.footfall.history.ErasedClient;
import io.footfall.live.LiveBatch.DeadLetter;
import io.footfall.settings.Settings;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides what of a batch goes into a store, and for how long. For one thread. */
public final class LiveWriter {
  private final LiveStore store;
  private final HashKey key;
  private final long keepSeconds;
  private final InstantSource clock;
  private final Consumer<String> notices;
  private List<ErasedClient> erasedAtLastWrite = List.of();
  private long expiredBefore = Long.MIN_VALUE;
  private boolean toldOfWindow;

  public LiveWriter(
      LiveStore store,
      Settings settings,
      HashKey key,
      InstantSource clock,
      Consumer<String> notices) {
    this.store = store;
    this.key = key;
    this.keepSeconds = keep(settings).toSeconds();
    this.clock = clock;
    this.notices = notices;
  }

  /** How long the live chain holds a line. */
  public static Duration keep(Settings settings) {
    Duration keep = settings.stream().keep();
    Integer days = settings.privacy().retention().keepDays();
    return days == null ? keep : Comparators.min(keep, Duration.ofDays(days));
  }

  /** Returns the batch without erased clients, and with a dead letter for each refused hit. */
  public LiveBatch write(LiveBatch batch) {
    LiveBatch allowed = new LiveErasure(store.erased(), key).filter(batch);
    List<DeadLetter> deadLetters = new ArrayList<>(allowed.deadLetters());
    add(recent(allowed.hits()), deadLetters);
    LiveBatch written = new LiveBatch(allowed.hits(), deadLetters);
    // An erase names its client before it searches, so either it finds these hits or this finds it.
    List<ErasedClient> erased = store.erased();
    if (!erased.equals(erasedAtLastWrite)) {
      LiveErasure erasure = new LiveErasure(erased, key);
      erasure.purge(store, recent(batch.hits()));
      written = erasure.filter(written);
      erasedAtLastWrite = erased;
    }
    return written;
  }

  /** Deletes some of what has grown too old. It costs nothing if called more often than needed. */
  public void expire() {
    long oldest = oldestMinute();
    if (oldest > expiredBefore && store.expire(oldest)) {
      expiredBefore = oldest;
    }
  }

  /** Halves the hits until those that the store refuses stand alone. */
  private void add(List<LiveRow> hits, List<DeadLetter> refused) {
    try {
      store.add(hits);
    } catch (LiveFault fault) {
      if (fault.kind() != LiveFault.Kind.BAD_ROW || hits.isEmpty()) {
        throw fault;
      }
      if (hits.size() == 1) {
        refused.add(refusal(hits.get(0), fault));
        return;
      }
      add(hits.subList(0, hits.size() / 2), refused);
      add(hits.subList(hits.size() / 2, hits.size()), refused);
    }
  }

  private static DeadLetter refusal(LiveRow hit, LiveFault fault) {
    Map<String, @Nullable Object> columns = new LinkedHashMap<>();
    LiveHits.TABLE.fields().forEach(field -> columns.put(field.name(), hit.get(field)));
    return new DeadLetter(
        hit.key().id(), "refused", String.valueOf(fault.getMessage()), new Gson().toJson(columns));
  }

  /** A hit far in the future is left out too, since it would not expire. */
  private List<LiveRow> recent(List<LiveRow> hits) {
    long first = oldestMinute();
    long last = clock.instant().getEpochSecond() + keepSeconds;
    List<LiveRow> recent =
        hits.stream().filter(hit -> hit.key().time() >= first && hit.key().time() <= last).toList();
    if (recent.size() < hits.size() && !toldOfWindow) {
      toldOfWindow = true;
      notices.accept(
          "Hits whose time is further from now than stream.keep are left out of %s."
              .formatted(store.name()));
    }
    return recent;
  }

  private long oldestMinute() {
    return LiveMinutes.start(clock.instant().getEpochSecond() - keepSeconds);
  }
}
