package io.footfall.line;

import io.footfall.format.Meaning;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Gathers the time of a line from fields in any form and order. */
final class TimeParts {
  private static final int UNSET = Integer.MIN_VALUE;
  private static final long EARLIEST = LogTime.midnight(1990, 1, 1);
  private static final long LATEST = LogTime.midnight(2100, 12, 31) + 86_399;
  private static final int FEWEST_EPOCH_DIGITS = 9;
  private static final int MOST_EPOCH_DIGITS = 19;

  private final ZoneId localZone;

  private byte[] line = new byte[0];
  private int at;
  private int end;

  private int year;
  private int month;
  private int day;
  private int hour;
  private int minute;
  private int second;
  private int offset;
  private long epoch;

  private int lastDate = UNSET;
  private long lastMidnight;
  private long lastLocalMinute = Long.MIN_VALUE;
  private int lastLocalOffset;

  TimeParts(ZoneId localZone) {
    this.localZone = localZone;
  }

  void clear() {
    second = 0;
    offset = UNSET;
    epoch = LogTime.INVALID;
  }

  /** Reads a field, and tells whether it has the right shape. */
  boolean read(Meaning part, byte[] bytes, int from, int to) {
    line = bytes;
    at = from;
    end = to;
    return switch (part) {
      case TIME -> readWhole();
      case EPOCH -> readEpoch();
      case DATE -> readIsoDate();
      case CLOCK -> readClock();
      case YEAR -> readYear();
      case SHORT_YEAR -> readShortYear();
      case MONTH -> readMonth();
      case DAY -> readDay();
      case HOUR -> (hour = twoDigits()) >= 0;
      case MINUTE -> (minute = twoDigits()) >= 0;
      case SECOND -> (second = twoDigits()) >= 0;
      case FRACTION -> (at = Digits.end(line, at, end)) > from;
      case ZONE -> readOffset();
      default -> throw new IllegalArgumentException(part + " is no part of a time");
    };
  }

  /** Where the last field ended, or stopped matching. */
  int position() {
    return at;
  }

  /** The time, or one of the constants of {@link LogTime}. */
  long epochSecond() {
    if (epoch != LogTime.INVALID) {
      return epoch < EARLIEST || epoch > LATEST ? LogTime.OUT_OF_RANGE : epoch;
    }
    int date = (year * 100 + month) * 100 + day;
    if (date != lastDate) {
      lastDate = date;
      lastMidnight = LogTime.midnight(year, month, day);
    }
    if (hour > 23 || minute > 59 || second > 60) {
      return LogTime.INVALID;
    }
    if (!LogTime.isValid(lastMidnight)) {
      return lastMidnight;
    }
    long localMinute = lastMidnight + hour * 3600L + minute * 60L;
    return localMinute + second - (offset == UNSET ? localOffset(localMinute) : offset);
  }

  private int localOffset(long localMinute) {
    if (localMinute != lastLocalMinute) {
      lastLocalMinute = localMinute;
      LocalDateTime local = LocalDateTime.ofEpochSecond(localMinute, 0, ZoneOffset.UTC);
      lastLocalOffset = localZone.getRules().getOffset(local).getTotalSeconds();
    }
    return lastLocalOffset;
  }

  private boolean readWhole() {
    int digits = Digits.end(line, at, end) - at;
    if (digits > 4) {
      return readEpoch() && skipFraction();
    }
    boolean dated =
        digits == 4
            ? readIsoDate() && (skip('T') || skip(' '))
            : readDay() && skip('/') && readMonth() && skip('/') && readYear() && skip(':');
    if (!dated || !readClock()) {
      return false;
    }
    int clockEnd = at;
    boolean spaced = skip(' ');
    if ((spaced && at < end && line[at] == 'Z') || !readOffset()) {
      at = clockEnd;
    }
    return true;
  }

  /** The number of digits shows the unit, since all times of the years allowed have 9 or 10. */
  private boolean readEpoch() {
    int from = at;
    at = Digits.end(line, at, end);
    int digits = at - from;
    if (digits < FEWEST_EPOCH_DIGITS || digits > MOST_EPOCH_DIGITS) {
      return false;
    }
    epoch = Digits.whole(line, from, at - (digits - FEWEST_EPOCH_DIGITS) / 3 * 3);
    return true;
  }

  private boolean readIsoDate() {
    return readYear()
        && (skip('-') || skip('/'))
        && (month = twoDigits()) >= 0
        && (skip('-') || skip('/'))
        && (day = twoDigits()) >= 0;
  }

  private boolean readClock() {
    return (hour = twoDigits()) >= 0
        && skip(':')
        && (minute = twoDigits()) >= 0
        && (!skip(':') || ((second = twoDigits()) >= 0 && skipFraction()));
  }

  private boolean readYear() {
    int first = twoDigits();
    int rest = twoDigits();
    year = rest >= 0 ? first * 100 + rest : withCentury(first);
    return first >= 0;
  }

  private boolean readShortYear() {
    int digits = twoDigits();
    year = withCentury(digits);
    return digits >= 0;
  }

  private static int withCentury(int shortYear) {
    return shortYear + (shortYear < 90 ? 2000 : 1900);
  }

  private boolean readMonth() {
    month = twoDigits();
    if (month < 0 && at + 3 <= end && (month = LogTime.month(line, at)) > 0) {
      at += 3;
      while (at < end && line[at] >= 'a' && line[at] <= 'z') {
        at++;
      }
      return true;
    }
    return month > 0;
  }

  private boolean readDay() {
    if (at + 1 < end && line[at] == ' ' && Digits.isDigit(line[at + 1])) {
      day = line[at + 1] - '0';
      at += 2;
      return true;
    }
    return (day = twoDigits()) >= 0;
  }

  private boolean readOffset() {
    if (skip('Z')) {
      offset = 0;
      return true;
    }
    int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
    int hours = sign == 0 ? -1 : twoDigits();
    if (hours < 0 || hours > 18) {
      return false;
    }
    skip(':');
    int minutes = twoDigits();
    if (minutes < 0 || minutes > 59) {
      return false;
    }
    offset = sign * (hours * 3600 + minutes * 60);
    return true;
  }

  private boolean skipFraction() {
    if (at + 1 < end && line[at] == '.' && Digits.isDigit(line[at + 1])) {
      at = Digits.end(line, at + 1, end);
    }
    return true;
  }

  private int twoDigits() {
    int value = at + 2 <= end ? LogTime.twoDigits(line, at, 99) : -1;
    at += value < 0 ? 0 : 2;
    return value;
  }

  private boolean skip(char wanted) {
    boolean found = at < end && line[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }
}
