package io.footfall.line;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.footfall.batch.Bytes;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time such as {@code 10/Mar/2025:10:00:00 +0000}, and remembers the last date. */
final class LogTime {
  static final int LENGTH = "10/Mar/2025:10:00:00 +0000".length();
  static final long INVALID = Long.MIN_VALUE;
  static final long OUT_OF_RANGE = Long.MAX_VALUE;

  private static final int DATE_LENGTH = "10/Mar/2025:".length();
  private static final Pattern DATE = Pattern.compile("(\\d\\d)/([a-z]{3})/(\\d{4}):");
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

  private final byte[] date = new byte[DATE_LENGTH];
  private long midnight = INVALID;

  /** The epoch second of the {@link #LENGTH} bytes at a position, or one of the two constants. */
  long parse(byte[] line, int at) {
    if (!Bytes.equal(date, 0, line, at, DATE_LENGTH)) {
      System.arraycopy(line, at, date, 0, DATE_LENGTH);
      midnight = parseDate(new String(date, US_ASCII).toLowerCase(Locale.ROOT));
    }
    if (midnight == INVALID || midnight == OUT_OF_RANGE) {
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

  private static long parseDate(String text) {
    Matcher parts = DATE.matcher(text);
    if (!parts.matches()) {
      return INVALID;
    }
    int day = Integer.parseInt(parts.group(1));
    int month = MONTHS.indexOf(parts.group(2)) + 1;
    int year = Integer.parseInt(parts.group(3));
    if (month == 0 || !YearMonth.of(year, month).isValidDay(day)) {
      return INVALID;
    }
    return year < 1990 || year > 2100
        ? OUT_OF_RANGE
        : LocalDate.of(year, month, day).toEpochDay() * 86_400;
  }

  private static int twoDigits(byte[] line, int at, int highest) {
    int tens = line[at] - '0';
    int units = line[at + 1] - '0';
    int value = tens * 10 + units;
    return (tens | units) < 0 || units > 9 || value > highest ? -1 : value;
  }
}
