package io.footfall.cli;

import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.figures.Period;
import io.footfall.settings.ReportSettings.Unit;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose the days of a report. */
final class PeriodOptions {
  @Option(
      names = "--day",
      paramLabel = "DAY",
      description = "One day: 2025-03-10, or last for yesterday.")
  private @Nullable String day;

  @Option(
      names = "--week",
      paramLabel = "WEEK",
      description = "Monday to Sunday: 2025-W11, any of its days, or last.")
  private @Nullable String week;

  @Option(
      names = "--month",
      paramLabel = "MONTH",
      description = "2025-03, any of its days, or last.")
  private @Nullable String month;

  @Option(names = "--from", paramLabel = "DAY", description = "The first day of a range.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "DAY", description = "Its last day (default: today).")
  private @Nullable String to;

  boolean isGiven() {
    return Stream.of(day, week, month, from, to).anyMatch(Objects::nonNull);
  }

  /** Null for all days. */
  @Nullable Period resolve(LocalDate today) {
    if (Stream.of(day, week, month, from).filter(Objects::nonNull).count() > 1) {
      throw new UsageException(
          "Cannot report on two periods: give one of --day, --week, --month and --from.");
    }
    if (from != null) {
      LocalDate first = date("--from", from, from, "2025-03-10");
      LocalDate last = to == null ? today : date("--to", to, to, "2025-03-10");
      if (last.isBefore(first)) {
        throw new UsageException(
            "Cannot report from %s to %s: give the earlier day as --from.".formatted(first, last));
      }
      return Period.range(first, last);
    }
    if (to != null) {
      throw new UsageException(
          "Cannot use --to without --from: they give a range of days, and recipients follow"
              + " --mail.");
    }
    if (day != null) {
      return calendar("--day", day, Unit.DAY, "2025-03-10", today);
    }
    if (week != null) {
      return calendar("--week", week, Unit.WEEK, "2025-W11", today);
    }
    return month == null ? null : calendar("--month", month, Unit.MONTH, "2025-03", today);
  }

  private static Period calendar(
      String option, String typed, Unit unit, String example, LocalDate today) {
    if (typed.equals("last")) {
      return Period.around(today, unit).previous();
    }
    String firstDay =
        switch (unit) {
          case DAY -> typed;
          case WEEK -> typed.replaceFirst("^\\d+-W\\d+$", "$0-1");
          case MONTH -> typed.replaceFirst("^\\d+-\\d+$", "$0-01");
        };
    return Period.around(date(option, typed, firstDay, example + " or last"), unit);
  }

  private static LocalDate date(String option, String typed, String date, String example) {
    String refusal =
        "Cannot use %s \"%s\": give a date such as %s."
            .formatted(option, Printable.of(typed), example);
    if (!date.matches("(19|20)\\d\\d-[W\\d-]{5}")) {
      throw new UsageException(refusal);
    }
    try {
      return LocalDate.parse(
          date,
          date.contains("W") ? DateTimeFormatter.ISO_WEEK_DATE : DateTimeFormatter.ISO_LOCAL_DATE);
    } catch (DateTimeParseException e) {
      throw new UsageException(refusal, e);
    }
  }
}
