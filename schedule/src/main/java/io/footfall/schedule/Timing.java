package io.footfall.schedule;

import io.footfall.settings.ScheduleSettings;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * When a flow should run. Azkaban keeps a schedule by its own clock or by UTC, and by no other.
 *
 * @param clock the time of day in {@code zone}; of an hourly flow, only the minute counts
 */
record Timing(Flow flow, LocalTime clock, ZoneId zone) {
  static Timing of(Flow flow, ScheduleSettings settings, ZoneId zone) {
    return new Timing(
        flow,
        flow == Flow.HOURLY ? LocalTime.of(0, settings.hourlyMinute()) : settings.dailyAt(),
        zone);
  }

  private ChronoUnit period() {
    return flow == Flow.HOURLY ? ChronoUnit.HOURS : ChronoUnit.DAYS;
  }

  /** It passes over a day on which summer time skips the clock, as all later runs follow it. */
  ZonedDateTime next(Instant now) {
    LocalDateTime yesterday = LocalDate.ofInstant(now, zone).minusDays(1).atTime(clock);
    return Stream.iterate(yesterday, time -> time.plus(1, period()))
        .filter(time -> !zone.getRules().getValidOffsets(time).isEmpty())
        .map(time -> time.atZone(zone))
        .filter(time -> time.toInstant().isAfter(now))
        .findFirst()
        .orElseThrow();
  }

  /** A run in the next January and one in July, between which summer time starts or ends. */
  List<ZonedDateTime> seasons(Instant now) {
    int year = now.atZone(zone).getYear() + 1;
    return List.of(
        ZonedDateTime.of(LocalDate.of(year, 1, 15), clock, zone),
        ZonedDateTime.of(LocalDate.of(year, 7, 15), clock, zone));
  }

  /** Whether no time in UTC stays right all year. */
  boolean shifts(Instant now) {
    List<ZonedDateTime> seasons = seasons(now);
    return flow == Flow.DAILY && !seasons.get(0).getOffset().equals(seasons.get(1).getOffset());
  }

  /** The same in UTC. In summer time it is late, since a run that is early finds no period due. */
  Timing inUtc(Instant now) {
    ZonedDateTime winter =
        seasons(now).stream()
            .min(Comparator.comparing(time -> time.getOffset().getTotalSeconds()))
            .orElseThrow();
    return new Timing(
        flow, winter.withZoneSameInstant(ZoneOffset.UTC).toLocalTime(), ZoneOffset.UTC);
  }

  /** Whether a schedule that starts at this instant runs at our times, and has begun or is next. */
  boolean isKeptFrom(Instant first, Instant now) {
    LocalTime time = LocalTime.ofInstant(first, zone);
    return first.isBefore(now.plus(3, period()))
        && time.getMinute() == clock.getMinute()
        && (flow == Flow.HOURLY || time.getHour() == clock.getHour());
  }

  String describe() {
    return flow == Flow.HOURLY
        ? "at minute " + clock.getMinute() + " of each hour"
        : "at " + clock + " " + zone.getId();
  }
}
