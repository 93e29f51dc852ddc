package io.footfall.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingTest {
  @ParameterizedTest
  @CsvSource({
    "HOURLY, 00:05, America/New_York, 2025-01-10T01:39:00Z, 2025-01-10T02:05:00Z",
    "HOURLY, 00:05, Asia/Kathmandu,   2025-01-10T01:39:00Z, 2025-01-10T02:20:00Z",
    "DAILY,  06:30, Asia/Shanghai,    2025-01-10T22:30:00Z, 2025-01-11T22:30:00Z",
    "DAILY,  06:30, Europe/Paris,     2025-01-10T01:00:00Z, 2025-01-10T05:30:00Z",
    // In summer time a schedule in UTC is an hour late, and never early.
    "DAILY,  06:30, Europe/Paris,     2025-07-10T01:00:00Z, 2025-07-10T05:30:00Z",
    "DAILY,  06:30, Australia/Sydney, 2025-01-10T01:00:00Z, 2025-01-10T20:30:00Z",
  })
  void findsTheNextRunInUtcAndKnowsItAgainMonthsLater(
      Flow flow, LocalTime clock, ZoneId zone, Instant now, Instant next) {
    Timing timing = new Timing(flow, clock, zone);
    Instant later = now.plusSeconds(200 * 86_400);

    assertThat(timing.inUtc(now).next(now).toInstant()).isEqualTo(next);
    assertThat(timing.inUtc(later).isKeptFrom(next, later)).isTrue();
    assertThat(timing.inUtc(later).isKeptFrom(next.plusSeconds(60), later)).isFalse();
    assertThat(timing.inUtc(now).isKeptFrom(next.plusSeconds(9 * 86_400), now)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"02:30, 2025-03-31T00:30:00Z", "06:30, 2025-03-30T04:30:00Z"})
  void neverStartsAtATimeThatSummerTimeSkips(LocalTime clock, Instant next) {
    Timing timing = new Timing(Flow.DAILY, clock, ZoneId.of("Europe/Paris"));

    assertThat(timing.next(Instant.parse("2025-03-29T12:00:00Z")).toInstant()).isEqualTo(next);
  }
}
