package io.footfall.steps;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.clean.LineAccount;
import io.footfall.parquet.BatchReader;
import io.footfall.statistics.Catalog;
import io.footfall.store.TableFiles;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Drops detail that is older than the settings allow, once its statistics are made. */
public final class Expiry {
  private Expiry() {}

  /**
   * Drops the hits that cleaning has just written for days that expired earlier. Their statistics
   * cannot be made again, so they must not be made from these hits alone.
   */
  public static LineAccount withholdLateLines(Assignment assignment, LineAccount account)
      throws IOException {
    Transaction transaction = assignment.transaction();
    Set<LocalDate> expired = transaction.expiredDays();
    NavigableSet<LocalDate> days =
        daysWithRows(transaction, List.of(Hits.TABLE), expired::contains);
    if (days.isEmpty()) {
      return account;
    }
    long late = 0;
    for (Path file : transaction.files(Hits.TABLE, days::contains)) {
      late += BatchReader.countRows(file);
    }
    transaction.expire(days, List.of(Hits.TABLE));
    assignment
        .progress()
        .notice(
            String.format(
                Locale.US,
                "Withheld %,d %s for %s, whose detail has expired; the statistics stay as they"
                    + " were.",
                late,
                late == 1 ? "late line" : "late lines",
                describe(days)));
    return account.withhold(late);
  }

  /** To be called when the statistics are up to date. */
  public static void run(Assignment assignment) throws IOException {
    Transaction transaction = assignment.transaction();
    Integer keepDays = assignment.settings().privacy().retention().keepDays();
    Set<LocalDate> expired = transaction.expiredDays();
    if (keepDays == null && expired.isEmpty()) {
      return;
    }
    LocalDate oldestKept =
        keepDays == null
            ? LocalDate.MIN
            : LocalDate.now(assignment.settings().timezone()).minusDays(keepDays);
    List<Table> detail = new Catalog(transaction.ownStatistics()).expiring();
    NavigableSet<LocalDate> due =
        daysWithRows(transaction, detail, day -> day.isBefore(oldestKept) || expired.contains(day));
    if (due.isEmpty()) {
      return;
    }
    expireRejects(transaction, due);
    transaction.expire(due, detail);
    detail.forEach(table -> transaction.purge(table, due));
    assignment
        .progress()
        .notice("The detail of %s has expired; the statistics stay.".formatted(describe(due)));
  }

  /** Such as {@code 3 days from 2025-03-10 to 2025-03-14}. */
  static String describe(NavigableSet<LocalDate> days) {
    return days.size() == 1
        ? days.first().toString()
        : "%s days from %s to %s".formatted(days.size(), days.first(), days.last());
  }

  private static NavigableSet<LocalDate> daysWithRows(
      TableFiles state, List<Table> tables, Predicate<LocalDate> chosen) {
    NavigableSet<LocalDate> days = new TreeSet<>();
    for (Table table : tables) {
      state.slices(table, chosen).forEach(slice -> days.add(requireNonNull(slice.day())));
    }
    return days;
  }

  /** A reject has no day, so it goes when its log has no hit left, or the hits before it go. */
  private static void expireRejects(Transaction transaction, Set<LocalDate> due)
      throws IOException {
    if (transaction.files(Rejects.TABLE, day -> true).isEmpty()) {
      return;
    }
    Map<Long, Long> leaving = firstLines(transaction.files(Hits.TABLE, due::contains));
    Map<Long, Long> staying = firstLines(transaction.files(Hits.TABLE, day -> !due.contains(day)));
    RejectFilter.keep(transaction, rejects -> keptRows(rejects, leaving.keySet(), staying));
    transaction.purge(Rejects.TABLE, due);
  }

  private static IntStream keptRows(Batch rejects, Set<Long> leaving, Map<Long, Long> staying) {
    long[] sources = rejects.numbers(Rejects.SOURCE_ID).values();
    long[] lines = rejects.numbers(Rejects.LINE_NUMBER).values();
    return IntStream.range(0, rejects.rows())
        .filter(
            row -> {
              Long firstHit = staying.get(sources[row]);
              return firstHit != null && (lines[row] > firstHit || !leaving.contains(sources[row]));
            });
  }

  /** The lowest line number that each log has among some hits. */
  private static Map<Long, Long> firstLines(List<Path> files) throws IOException {
    Map<Long, Long> first = new HashMap<>();
    BatchReader.readAll(
        Hits.TABLE,
        files,
        List.of(Hits.SOURCE_ID, Hits.LINE_NUMBER),
        hits -> {
          long[] sources = hits.numbers(Hits.SOURCE_ID).values();
          long[] lines = hits.numbers(Hits.LINE_NUMBER).values();
          for (int row = 0, rows = hits.rows(); row < rows; row++) {
            if (row == 0 || sources[row] != sources[row - 1] || lines[row] < lines[row - 1]) {
              first.merge(sources[row], lines[row], Math::min);
            }
          }
        });
    return first;
  }
}
