package io.footfall.steps;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.NumberColumn;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.history.History;
import io.footfall.history.Import;
import io.footfall.history.LineRange;
import io.footfall.history.Removal;
import io.footfall.history.Sieve;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes lines on to the cleaners, and notes for the history what each log gave. */
final class ImportRecorder implements LineSink {
  private static final class Tally {
    String file = "";
    long first = Long.MAX_VALUE;
    long last;
    long lines;
    long hits;
    long rejects;
    final NavigableSet<LocalDate> days = new TreeSet<>();
  }

  private final LineSink cleaners;
  private final Map<Integer, Tally> tallies = new TreeMap<>();

  ImportRecorder(LineSink cleaners) {
    this.cleaners = cleaners;
  }

  @Override
  public LineBlock emptyBlock() {
    return cleaners.emptyBlock();
  }

  @Override
  public void clean(LineBlock block, Cleaner.Log log) throws IOException {
    if (block.lines() > 0) {
      addLines(block, log);
    }
    cleaners.clean(block, log);
  }

  @Override
  public LineAccount finish() throws IOException {
    return cleaners.finish();
  }

  @Override
  public void close() throws IOException {
    cleaners.close();
  }

  /**
   * To be called while the transaction's new files hold just what the cleaners wrote.
   *
   * @param unwanted the rows among them that will not stay
   */
  void addTo(History history, Assignment assignment, Removal unwanted) throws IOException {
    Sieve sieve = new Sieve(unwanted, assignment.key());
    Predicate<Path> isNew = assignment.transaction()::isNew;
    TableScan.run(
        assignment,
        Hits.TABLE,
        sieve.hitFields(),
        isNew,
        (day, hits) -> countRows(day, hits.numbers(Hits.SOURCE_ID), sieve.removedHits(hits)));
    TableScan.run(
        assignment,
        Rejects.TABLE,
        unwanted.isEmpty() ? List.of(Rejects.SOURCE_ID) : Rejects.TABLE.fields(),
        isNew,
        (day, rejects) ->
            countRows(day, rejects.numbers(Rejects.SOURCE_ID), sieve.removedRejects(rejects)));
    long now = Instant.now().getEpochSecond();
    for (Map.Entry<Integer, Tally> source : tallies.entrySet()) {
      Tally tally = source.getValue();
      NavigableSet<LocalDate> days = tally.days;
      history.add(
          new Import(
              history.count() + 1,
              now,
              tally.file,
              new LineRange(source.getKey(), tally.first, tally.last),
              tally.lines,
              tally.hits,
              tally.rejects,
              days.isEmpty()
                  ? null
                  : new Import.Days(
                      days.size(), days.first().toEpochDay(), days.last().toEpochDay()),
              false));
    }
  }

  private void countRows(@Nullable LocalDate day, NumberColumn sources, BitSet removed) {
    long[] values = sources.values();
    int start = 0;
    for (int row = 1; row <= sources.size(); row++) {
      if (row == sources.size() || values[row] != values[start]) {
        int kept = row - start - removed.get(start, row).cardinality();
        if (kept > 0) {
          addRows((int) values[start], day, kept);
        }
        start = row;
      }
    }
  }

  private synchronized void addLines(LineBlock block, Cleaner.Log log) {
    Tally tally = tallies.computeIfAbsent(log.sourceId(), source -> new Tally());
    tally.file = log.name();
    tally.first = Math.min(tally.first, block.firstNumber());
    tally.last = Math.max(tally.last, block.firstNumber() + block.lines() - 1);
    tally.lines += block.lines();
  }

  /** Rejects have no day. */
  private synchronized void addRows(int sourceId, @Nullable LocalDate day, int rows) {
    Tally tally = requireNonNull(tallies.get(sourceId));
    if (day == null) {
      tally.rejects += rows;
    } else {
      tally.hits += rows;
      tally.days.add(day);
    }
  }
}
