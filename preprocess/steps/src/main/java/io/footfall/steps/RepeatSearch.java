package io.footfall.steps;

import static io.footfall.ledger.Overlaps.LONG_RUN;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.RangeSet;
import io.footfall.FootfallException;
import io.footfall.batch.Batch;
import io.footfall.enrich.LocalClock;
import io.footfall.history.LineRange;
import io.footfall.history.UndoneLines;
import io.footfall.ledger.Ledger;
import io.footfall.ledger.Overlap;
import io.footfall.ledger.Overlaps;
import io.footfall.parquet.BatchReader;
import io.footfall.store.Transaction;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the lines of this import that {@code cat} or {@code tail} copied from another log. */
final class RepeatSearch {
  private static final int SHORTEST_PART_OF_A_LOG = 8;

  /** Tells traffic from health checks, which two servers can log alike to the second. */
  private static final class Variety {
    private static final int ENOUGH_PATHS = 3;

    /** Any quiet hour is searched for these, so a monitor of a few pages must not pass. */
    private static final int ENOUGH_PATHS_INSIDE = 16;

    private static final int ENOUGH_CLIENTS = 8;

    final Overlaps.Run run;
    private final Set<@Nullable String> paths = new HashSet<>();
    private final Set<@Nullable String> clients = new HashSet<>();

    Variety(Overlaps.Run run) {
      this.run = run;
    }

    void add(Batch hits, int row) {
      paths.add(hits.text(Hits.PATH).text(row));
      clients.add(hits.text(Hits.IP).text(row));
    }

    boolean isEnough() {
      return run.overlap().certain()
          || paths.size() >= (run.isInside() ? ENOUGH_PATHS_INSIDE : ENOUGH_PATHS)
          || clients.size() >= ENOUGH_CLIENTS;
    }
  }

  private final Transaction transaction;
  private final Ledger ledger;
  private final Set<String> landedLogs;
  private final Overlaps overlaps;

  RepeatSearch(Transaction transaction, Ledger ledger, Set<String> landedLogs) {
    this.transaction = transaction;
    this.ledger = ledger;
    this.landedLogs = landedLogs;
    this.overlaps = ledger.overlaps();
  }

  /** The lines that must go, by source. Call it once the new hits are written. */
  Map<Integer, RangeSet<Long>> run(UndoneLines undone) throws IOException {
    if (!overlaps.arePossible()) {
      return Map.of();
    }
    List<Path> files = filesToSearch();
    BatchReader.readAll(
        Hits.TABLE, files, List.of(Hits.SOURCE_ID, Hits.LINE_NUMBER, Hits.HIT_TIME), this::sight);
    for (LineRange range : undone.ranges()) {
      overlaps.search(range.sourceId(), range.first(), range.last());
    }
    List<Variety> runs = overlaps.measure().stream().map(Variety::new).toList();
    ListMultimap<Integer, Variety> unjudged = ArrayListMultimap.create();
    for (Variety variety : runs) {
      if (!variety.isEnough() && variety.run.overlap().length() >= Variety.ENOUGH_PATHS) {
        unjudged.put(variety.run.overlap().inner(), variety);
        unjudged.put(variety.run.overlap().outer(), variety);
      }
    }
    if (!unjudged.isEmpty()) {
      List<Field> fields = List.of(Hits.SOURCE_ID, Hits.LINE_NUMBER, Hits.PATH, Hits.IP);
      BatchReader.readAll(Hits.TABLE, files, fields, hits -> tally(hits, unjudged));
    }
    runs.forEach(variety -> judge(variety.run, variety.isEnough()));
    return overlaps.finish();
  }

  /** The new files, and the old ones of the days that have new lines. */
  private List<Path> filesToSearch() {
    Set<Path> files = new HashSet<>(transaction.newFiles(Hits.TABLE));
    if (transaction.before().exists()) {
      LocalClock clock = new LocalClock(transaction.before().settings().parse().timezone());
      Set<Long> days = overlaps.newSeconds().stream().map(clock::epochDay).collect(toSet());
      files.addAll(transaction.before().files(Hits.TABLE, day -> days.contains(day.toEpochDay())));
    }
    return files.stream().sorted().toList();
  }

  private void sight(Batch hits) throws IOException {
    long[] times = hits.numbers(Hits.HIT_TIME).values();
    long[] sources = hits.numbers(Hits.SOURCE_ID).values();
    long[] lines = hits.numbers(Hits.LINE_NUMBER).values();
    boolean isWanted = false;
    for (int row = 0; row < hits.numbers(Hits.HIT_TIME).size(); row++) {
      if (row == 0 || times[row] != times[row - 1]) {
        isWanted = overlaps.isWanted(times[row]);
      }
      if (isWanted) {
        overlaps.sight((int) sources[row], lines[row], times[row]);
      }
    }
  }

  private static void tally(Batch hits, ListMultimap<Integer, Variety> unjudged) {
    long[] sources = hits.numbers(Hits.SOURCE_ID).values();
    long[] lines = hits.numbers(Hits.LINE_NUMBER).values();
    for (int row = 0; row < hits.numbers(Hits.SOURCE_ID).size(); row++) {
      for (Variety variety : unjudged.get((int) sources[row])) {
        if (!variety.isEnough() && variety.run.overlap().holds((int) sources[row], lines[row])) {
          variety.add(hits, row);
        }
      }
    }
  }

  private void judge(Overlaps.Run run, boolean isTraffic) {
    Overlap overlap = run.overlap();
    boolean isLongEnough =
        overlap.certain() || run.isWholeLog() || overlap.length() >= SHORTEST_PART_OF_A_LOG;
    if (isTraffic && run.reachesAnEnd() && isLongEnough) {
      overlaps.passOver(run);
    } else if (isTraffic && run.gained() >= LONG_RUN) {
      throw refusal(overlap, "and then differ; import the logs that were joined, not the result");
    } else if (run.reachesAnEnd() && !run.isInside() && overlap.length() >= LONG_RUN) {
      throw refusal(
          overlap,
          "which may be a copy or two servers' health checks; leave the copy out, or give each"
              + " log its server in the inputs setting");
    } else {
      overlaps.keep(run);
    }
  }

  private FootfallException refusal(Overlap overlap, String doubtAndCure) {
    String first = ledger.name(overlap.inner());
    String second = ledger.name(overlap.outer());
    String cureIfLanded =
        landedLogs.contains(first) || landedLogs.contains(second)
            ? " To leave out a log that has landed, stop the agents, move the waiting files out of"
                + " collect.landing, delete each agent's positions file, and start them without"
                + " that log."
            : "";
    return new FootfallException(
        String.format(
            Locale.ROOT,
            "Cannot count both %s and %s: they share %,d lines, from line %,d of the second, %s.%s",
            first,
            second,
            overlap.length(),
            overlap.first() + overlap.shift(),
            doubtAndCure,
            cureIfLanded));
  }
}
