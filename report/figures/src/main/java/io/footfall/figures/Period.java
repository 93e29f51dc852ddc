package io.footfall.figures;

import io.footfall.settings.ReportSettings.Unit;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive days, with the first and the last.
 *
 * @param unit null for a range that need not follow the calendar
 */
public record Period(LocalDate first, LocalDate last, @Nullable Unit unit) {
  /** The day, week or month that holds a day. */
  public static Period around(LocalDate day, Unit unit) {
    return switch (unit) {
      case DAY -> new Period(day, day, unit);
      case WEEK -> new Period(day.with(DayOfWeek.MONDAY), day.with(DayOfWeek.SUNDAY), unit);
      case MONTH -> new Period(day.withDayOfMonth(1), YearMonth.from(day).atEndOfMonth(), unit);
    };
  }

  public static Period range(LocalDate first, LocalDate last) {
    return new Period(first, last, null);
  }

  /** The one before it in the calendar. Before a range, as many whole months, or else days. */
  public Period previous() {
    if (unit != null) {
      return around(first.minusDays(1), unit);
    }
    LocalDate next = last.plusDays(1);
    ChronoUnit step =
        first.getDayOfMonth() == 1 && next.getDayOfMonth() == 1
            ? ChronoUnit.MONTHS
            : ChronoUnit.DAYS;
    return range(first.minus(step.between(first, next), step), first.minusDays(1));
  }

  /** The number of days. */
  public long length() {
    return ChronoUnit.DAYS.between(first, last) + 1;
  }

  public List<LocalDate> days() {
    return first.datesUntil(last.plusDays(1)).toList();
  }

  public boolean contains(LocalDate day) {
    return !day.isBefore(first) && !day.isAfter(last);
  }

  /** The first moment after it. */
  public Instant end(ZoneId zone) {
    return last.plusDays(1).atStartOfDay(zone).toInstant();
  }

  /** The end of a condition in SQL that holds on these days. */
  String between() {
    return "BETWEEN DATE '%s' AND DATE '%s'".formatted(first, last);
  }

  @Override
  public String toString() {
    return first.equals(last) ? first.toString() : first + " to " + last;
  }
}
