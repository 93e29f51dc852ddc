package io.footfall.steps;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.NumberColumn;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.history.History;
import io.footfall.history.Import;
import io.footfall.history.LineRange;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import io.footfall.table.Table;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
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

  /** To be called while the transaction's new files hold just what the cleaners wrote. */
  void addTo(History history, Assignment assignment) throws IOException {
    countRows(assignment, Hits.TABLE, Hits.SOURCE_ID);
    countRows(assignment, Rejects.TABLE, Rejects.SOURCE_ID);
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

  private void countRows(Assignment assignment, Table table, Field sourceId) throws IOException {
    TableScan.run(
        assignment,
        table,
        List.of(sourceId),
        assignment.transaction()::isNew,
        (day, batch) -> {
          NumberColumn sources = batch.numbers(sourceId);
          long[] values = sources.values();
          int start = 0;
          for (int row = 1; row <= sources.size(); row++) {
            if (row == sources.size() || values[row] != values[start]) {
              addRows((int) values[start], day, row - start);
              start = row;
            }
          }
        });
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
