package io.footfall.steps;

import com.google.common.collect.Range;
import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.clean.LineAccount;
import io.footfall.history.History;
import io.footfall.history.Import;
import io.footfall.history.Removal;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Takes imports back. The ledger keeps their lines, so no later import reads them as new. The
 * account is of the hits and rejects that went.
 */
public final class Undo implements Revision {
  private final List<Range<Integer>> chosen;

  /** Takes one or more closed ranges of import numbers. */
  public Undo(List<Range<Integer>> chosen) {
    this.chosen = chosen;
  }

  @Override
  public LineAccount apply(Assignment assignment, Engine engine) throws IOException {
    Transaction transaction = assignment.transaction();
    History history = new History(transaction.before());
    NavigableSet<Integer> numbers = new TreeSet<>();
    for (Range<Integer> range : chosen) {
      if (range.upperEndpoint() > history.count()) {
        throw new UsageException(
            "Cannot undo import %d: the last one is %d; see footfall imports."
                .formatted(range.upperEndpoint(), history.count()));
      }
      IntStream.rangeClosed(range.lowerEndpoint(), range.upperEndpoint()).forEach(numbers::add);
    }
    for (int number : numbers) {
      checkDetail(history.get(number), assignment);
    }
    assignment.progress().begin("Searching", Progress.UNKNOWN);
    Survey survey =
        Survey.of(assignment, new Removal(history.undo(numbers), List.of()), file -> true);
    new StoredLines(assignment, engine).update(survey);
    history.save(transaction);
    return new LineAccount(survey.hits(), survey.rejects(), 0, 0, 0);
  }

  /** The statistics of an expired day cannot be made again without some of its hits. */
  private static void checkDetail(Import taken, Assignment assignment) {
    Import.Days days = taken.days();
    if (days == null || taken.undone()) {
      return;
    }
    LocalDate last = LocalDate.ofEpochDay(days.last());
    NavigableSet<LocalDate> expired =
        assignment
            .transaction()
            .expiredDays()
            .subSet(LocalDate.ofEpochDay(days.first()), true, last, true);
    if (expired.contains(last)) {
      throw new FootfallException(
          "Cannot undo import %d: the detail of its days has expired; import the other logs into a new data folder."
              .formatted(taken.number()));
    }
    if (!expired.isEmpty()) {
      assignment
          .progress()
          .notice(
              "The statistics up to %s still count import %d, since their detail has expired."
                  .formatted(expired.last(), taken.number()));
    }
  }
}
