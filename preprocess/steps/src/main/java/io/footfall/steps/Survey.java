package io.footfall.steps;

import static java.util.Objects.requireNonNull;

import io.footfall.clean.LineAccount;
import io.footfall.history.Removal;
import io.footfall.history.Sieve;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/**
 * What a removal would take from some files.
 *
 * @param days the days of hits that it changes
 * @param forwarded how many of the hits are others', which an erased proxy passed on
 */
record Survey(Removal removal, Set<LocalDate> days, long hits, long forwarded, long rejects) {
  static final Survey NOTHING = new Survey(new Removal(List.of(), List.of()), Set.of(), 0, 0, 0);

  static Survey of(Assignment assignment, Removal removal, Predicate<Path> files)
      throws IOException {
    if (removal.isEmpty()) {
      return NOTHING;
    }
    Sieve sieve = new Sieve(removal, assignment.key());
    Set<LocalDate> days = ConcurrentHashMap.newKeySet();
    LongAdder hits = new LongAdder();
    LongAdder forwarded = new LongAdder();
    LongAdder rejects = new LongAdder();
    TableScan.run(
        assignment,
        Hits.TABLE,
        sieve.hitFields(),
        files,
        (day, batch) -> {
          int removed = sieve.removedHits(batch).cardinality();
          if (removed > 0 || sieve.needsRedaction(batch)) {
            days.add(requireNonNull(day));
            hits.add(removed);
            forwarded.add(sieve.forwardedHits(batch).cardinality());
          }
        });
    TableScan.run(
        assignment,
        Rejects.TABLE,
        Rejects.TABLE.fields(),
        files,
        (day, batch) -> rejects.add(sieve.removedRejects(batch).cardinality()));
    return new Survey(removal, days, hits.sum(), forwarded.sum(), rejects.sum());
  }

  long lines() {
    return hits + rejects;
  }

  /** Moves the lines that go from hits and rejects to withheld. */
  LineAccount withholdFrom(LineAccount account) {
    return account.plus(new LineAccount(-hits, -rejects, 0, 0, 0, lines()));
  }
}
