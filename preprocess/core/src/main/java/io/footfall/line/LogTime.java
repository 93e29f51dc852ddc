package io.footfall.line;

import io.footfall.batch.Bytes;
import java.time.LocalDate;
import java.time.YearMonth;

/** Reads a time such as {@code 10/Mar/2025:10:00:00 +0000}, and remembers the last date. */
final class LogTime {
  static final int LENGTH = "10/Mar/2025:10:00:00 +0000".length();
  static final long INVALID = Long.MIN_VALUE;
  static final long OUT_OF_RANGE = Long.MAX_VALUE;

  private static final int DATE_LENGTH = "10/Mar/2025:".length();
  private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";

  private final byte[] date = new byte[DATE_LENGTH];
  private long midnight = INVALID;

  /** The epoch second of the {@link #LENGTH} bytes at a position, or one of the two constants. */
  long parse(byte[] line, int at) {
    if (!Bytes.equal(date, 0, line, at, DATE_LENGTH)) {
      System.arraycopy(line, at, date, 0, DATE_LENGTH);
      midnight =
          date[2] == '/' && date[6] == '/' && date[11] == ':'
              ? midnight((int) Digits.whole(date, 7, 11), month(date, 3), twoDigits(date, 0, 31))
              : INVALID;
    }
    if (!isValid(midnight)) {
      return midnight;
    }
    int clock = at + DATE_LENGTH;
    int hour = twoDigits(line, clock, 23);
    int minute = twoDigits(line, clock + 3, 59);
    int second = twoDigits(line, clock + 6, 60);
    byte sign = line[clock + 9];
    int zoneHours = twoDigits(line, clock + 10, 18);
    int zoneMinutes = twoDigits(line, clock + 12, 59);
    if ((hour | minute | second | zoneHours | zoneMinutes) < 0
        || line[clock + 2] != ':'
        || line[clock + 5] != ':'
        || line[clock + 8] != ' '
        || (sign != '+' && sign != '-')) {
      return INVALID;
    }
    int offset = zoneHours * 3600 + zoneMinutes * 60;
    return midnight + hour * 3600L + minute * 60L + second - (sign == '+' ? offset : -offset);
  }

  static boolean isValid(long epochSecond) {
    return epochSecond != INVALID && epochSecond != OUT_OF_RANGE;
  }

  static RejectReason reason(long notValid) {
    return notValid == INVALID ? RejectReason.BAD_TIME : RejectReason.YEAR_OUT_OF_RANGE;
  }

  /** The epoch second at which a day starts in UTC, or one of the two constants. */
  static long midnight(int year, int month, int day) {
    if (year < 0 || month < 1 || month > 12 || !YearMonth.of(year, month).isValidDay(day)) {
      return INVALID;
    }
    return year < 1990 || year > 2100
        ? OUT_OF_RANGE
        : LocalDate.of(year, month, day).toEpochDay() * 86_400;
  }

  /** The month of three English letters, from 1; else 0. */
  static int month(byte[] line, int at) {
    for (int name = 0; name < MONTHS.length(); name += 3) {
      if ((line[at] | ' ') == MONTHS.charAt(name)
          && (line[at + 1] | ' ') == MONTHS.charAt(name + 1)
          && (line[at + 2] | ' ') == MONTHS.charAt(name + 2)) {
        return name / 3 + 1;
      }
    }
    return 0;
  }

  static int twoDigits(byte[] line, int at, int highest) {
    int tens = line[at] - '0';
    int units = line[at + 1] - '0';
    int value = tens * 10 + units;
    return (tens | units) < 0 || units > 9 || value > highest ? -1 : value;
  }
}
