package io.footfall.check;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.google.common.collect.Sets;
import io.footfall.export.Row;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import io.footfall.table.Table;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The content of each day of a table, as a few sums that do not depend on the order of rows. */
final class Digests {
  private static final Hasher64 HASHER = Hashing.wyhashFinal4();

  /** The sums wrap around, which both sides do alike. */
  private final class Day {
    final long[] columnHashes = new long[table.fields().size()];
    final long[] totals = new long[table.fields().size()];
    long rowHashes;
    long rows;
  }

  private final Table table;
  private final Map<LocalDate, Day> days = new HashMap<>();
  private final Map<String, LocalDate> dates = new HashMap<>();

  Digests(Table table) {
    this.table = table;
  }

  void add(Row row) {
    Day day =
        days.computeIfAbsent(dates.computeIfAbsent(row.day(), Digests::date), key -> new Day());
    long rowHash = 0;
    for (int i = 0; i < day.totals.length; i++) {
      Object value = row.values().get(i);
      long hash = value == null ? 0 : HASHER.hashCharsToLong(value.toString());
      day.columnHashes[i] += hash;
      day.totals[i] += value instanceof Long number ? number : 0;
      rowHash = HASHER.hashLongLongToLong(rowHash, hash);
    }
    day.rowHashes += rowHash;
    day.rows++;
  }

  /** MySQL can hold days that no calendar has, such as 0000-00-00. */
  private static LocalDate date(String day) {
    try {
      return LocalDate.parse(day);
    } catch (DateTimeParseException e) {
      return LocalDate.of(0, 1, 1);
    }
  }

  Set<LocalDate> days() {
    return days.keySet();
  }

  long rows() {
    return days.values().stream().mapToLong(day -> day.rows).sum();
  }

  /**
   * A line for each figure that differs on one of the chosen days.
   *
   * @param here where these rows are, such as {@code in MySQL}
   * @param there the same for the other rows
   */
  List<String> differences(Digests other, String here, String there, Set<LocalDate> chosen) {
    List<String> lines = new ArrayList<>();
    for (LocalDate date : Sets.union(days.keySet(), other.days.keySet())) {
      if (chosen.contains(date)) {
        Day ours = days.getOrDefault(date, new Day());
        Day theirs = other.days.getOrDefault(date, new Day());
        for (String figure : differences(ours, theirs, here, there)) {
          lines.add("%s %s: %s".formatted(table.name(), date, figure));
        }
      }
    }
    return lines;
  }

  private List<String> differences(Day ours, Day theirs, String here, String there) {
    if (ours.rows != theirs.rows) {
      return List.of("rows: " + contrast(ours.rows, here, theirs.rows, there));
    }
    List<String> figures = new ArrayList<>();
    for (Field field : table.fields()) {
      int i = field.index();
      if (ours.totals[i] != theirs.totals[i] && field.type() != FieldType.ID) {
        figures.add(
            "sum of %s: %s"
                .formatted(field.name(), contrast(ours.totals[i], here, theirs.totals[i], there)));
      } else if (ours.columnHashes[i] != theirs.columnHashes[i]) {
        figures.add("%s has other values %s than %s".formatted(field.name(), here, there));
      }
    }
    if (figures.isEmpty() && ours.rowHashes != theirs.rowHashes) {
      figures.add("values are in other rows %s than %s".formatted(here, there));
    }
    return figures;
  }

  static String contrast(long ours, String here, long theirs, String there) {
    return "%s %s, %s %s".formatted(Findings.number(ours), here, Findings.number(theirs), there);
  }
}
