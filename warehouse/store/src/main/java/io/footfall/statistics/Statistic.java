package io.footfall.statistics;

import static java.util.stream.Collectors.joining;

import io.footfall.Bundled;
import io.footfall.table.FieldType;
import io.footfall.table.Table;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table that one {@code .hql} query fills, on DuckDB and on Hive alike.
 *
 * <p>The file opens with comments that declare the table: its purpose, an optional
 * {@code @monthly}, and one {@code @column NAME TYPE DESCRIPTION} for each column but {@code day}.
 * In the query, <code>${days}</code> stands for the list of days to compute.
 *
 * @param monthly whether a partition covers a month, and is named by its first day
 */
public record Statistic(Table table, boolean monthly, String query) {
  private static final Pattern COLUMN = Pattern.compile("@column +(\\w+) +(\\w+) +(.+)");

  /** In the order in which they are computed, since one may read those before it. */
  public static final List<Statistic> BUILT_IN =
      Stream.of(
              "hourly",
              "daily",
              "monthly",
              "pages",
              "entry_pages",
              "exit_pages",
              "referrers",
              "keywords",
              "campaigns",
              "clients",
              "countries",
              "browsers",
              "systems",
              "devices",
              "statuses",
              "failures",
              "bots")
          .map(name -> "stats_" + name)
          .map(name -> parse(name, Bundled.text(Statistic.class, name + ".hql")))
          .toList();

  static Statistic parse(String name, String text) {
    Table.Builder fields = new Table.Builder();
    StringJoiner purpose = new StringJoiner(" ");
    boolean monthly = false;
    for (String line : text.lines().takeWhile(line -> line.startsWith("--")).toList()) {
      String comment = line.substring("--".length()).strip();
      Matcher column = COLUMN.matcher(comment);
      if (column.matches()) {
        fields.add(column.group(1), FieldType.valueOf(column.group(2)), column.group(3));
      } else if (comment.equals("@monthly")) {
        monthly = true;
      } else {
        purpose.add(comment);
      }
    }
    String query = text.lines().dropWhile(line -> line.startsWith("--")).collect(joining("\n"));
    return new Statistic(fields.byDay(name, purpose.toString().strip()), monthly, query);
  }

  /** The partition that a day's hits feed. */
  public LocalDate partitionOf(LocalDate day) {
    return monthly ? day.withDayOfMonth(1) : day;
  }

  /** The days that some partitions cover. */
  public Set<LocalDate> daysOf(Collection<LocalDate> partitions) {
    Set<LocalDate> days = new TreeSet<>();
    partitions.forEach(
        first ->
            first.datesUntil(monthly ? first.plusMonths(1) : first.plusDays(1)).forEach(days::add));
    return days;
  }

  /** The query for some days, with the declared columns in their order and {@code day} last. */
  public String select(Collection<LocalDate> days) {
    String columns =
        table.fields().stream()
            .map(
                field ->
                    "CAST(%1$s AS %2$s) AS %1$s".formatted(field.name(), field.type().sqlName()))
            .collect(joining(", "));
    String dates = days.stream().map(day -> "DATE '" + day + "'").collect(joining(", "));
    return "SELECT %s, day FROM (\n%s\n) statistic"
        .formatted(columns, query.replace("${days}", dates));
  }
}
