package io.footfall.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.footfall.statistics.SqlEngine;
import io.footfall.store.Snapshot;
import io.footfall.table.Table;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Compares the number of rows that Hive sees on each day of each table. */
final class HiveCheck implements Replica {
  private static final String CURE =
      "Run footfall run, which registers the days in Hive; if one ran meanwhile, check again.";

  private record Partition(String table, LocalDate day) {}

  private final List<Table> tables;
  private final Findings findings;
  private final Map<Partition, Long> inHive = new HashMap<>();

  HiveCheck(SqlEngine hive, String database, Snapshot state, List<Table> tables, Findings findings)
      throws IOException, SQLException {
    this.tables = tables;
    this.findings = findings;
    // With the database's name, a table is read as every user of Hive sees it, even if it is
    // behind.
    Days.query(
        hive.open(state, List.of()),
        countQuery(name -> "`%s`.`%s`".formatted(database, name)),
        row -> note(row, inHive));
    findings.compared(Layer.HIVE, inHive.values().stream().mapToLong(rows -> rows).sum());
  }

  @Override
  public Layer layer() {
    return Layer.HIVE;
  }

  @Override
  public void compare(Days month) throws IOException, SQLException {
    Map<Partition, Long> inFiles = new HashMap<>();
    month.query(countQuery(name -> '"' + name + '"'), row -> note(row, inFiles));
    for (Partition partition : Sets.union(inHive.keySet(), inFiles.keySet())) {
      long seen = inHive.getOrDefault(partition, 0L);
      long stored = inFiles.getOrDefault(partition, 0L);
      if (seen != stored && month.dates().contains(partition.day())) {
        findings.differs(
            Layer.HIVE,
            "%s %s: rows: %s"
                .formatted(
                    partition.table(),
                    partition.day(),
                    Digests.contrast(seen, "in Hive", stored, "in the warehouse")),
            CURE);
      }
    }
  }

  @Override
  public Set<YearMonth> months() {
    return inHive.keySet().stream()
        .map(partition -> YearMonth.from(partition.day()))
        .collect(toSet());
  }

  private String countQuery(UnaryOperator<String> spell) {
    return tables.stream()
        .map(
            table ->
                "SELECT '%s' AS table_name, CAST(day AS STRING) AS day_name, count(*) AS row_count FROM %s GROUP BY day"
                    .formatted(table.name(), spell.apply(table.name())))
        .collect(joining("\nUNION ALL "));
  }

  private static void note(ResultSet row, Map<Partition, Long> counts) throws SQLException {
    counts.put(new Partition(row.getString(1), LocalDate.parse(row.getString(2))), row.getLong(3));
  }
}
