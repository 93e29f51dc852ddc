package io.footfall.statistics;

import com.google.common.collect.Sets;
import io.footfall.store.TableFiles.Slice;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Which files the days of a statistic go to in one run. A file for each day of each statistic makes
 * years of history slow to write and to read, so the older days of a month share one.
 *
 * @param moved the days whose rows stay as they are, but go to new files
 * @param shared the days, moved or computed, that go to their month's file
 */
record Layout(Set<LocalDate> moved, Set<LocalDate> shared) {
  /** The last days still gain hits in most runs, and a month's file is written whole. */
  private static final int OPEN_DAYS = 2;

  /** A month's file is written again only once so many days wait for it, or the month is over. */
  private static final int WAITING_DAYS = 7;

  /**
   * @param stored the days that have rows and are not stale
   * @param lastDay the latest day with hits; null if no day may share a file
   */
  static Layout plan(
      List<Slice> stored,
      Set<LocalDate> stranded,
      Set<LocalDate> stale,
      @Nullable LocalDate lastDay) {
    NavigableSet<LocalDate> sharing = new TreeSet<>();
    NavigableSet<LocalDate> apart = new TreeSet<>(stale);
    for (Slice slice : stored) {
      (slice.shared() ? sharing : apart).add(slice.day());
    }
    if (lastDay == null) {
      return new Layout(sharing, Set.of());
    }
    LocalDate lastSettled = lastDay.minusDays(OPEN_DAYS);
    apart.tailSet(lastSettled, false).clear();
    Set<LocalDate> shared = new TreeSet<>();
    for (YearMonth month :
        Sets.union(apart, stranded).stream().map(YearMonth::from).distinct().toList()) {
      Set<LocalDate> days = Sets.union(within(month, apart), within(month, sharing));
      int waiting = within(month, apart).size();
      boolean isOver = !month.atEndOfMonth().isAfter(lastSettled);
      if (waiting >= WAITING_DAYS
          || (isOver && waiting > 0 && days.size() >= WAITING_DAYS)
          || !Collections.disjoint(days, stranded)) {
        shared.addAll(days);
      }
    }
    return new Layout(new TreeSet<>(Sets.difference(shared, stale)), shared);
  }

  private static Set<LocalDate> within(YearMonth month, NavigableSet<LocalDate> days) {
    return days.subSet(month.atDay(1), true, month.atEndOfMonth(), true);
  }
}
