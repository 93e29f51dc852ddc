package io.footfall.check;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.footfall.statistics.SqlEngine;
import io.footfall.store.Snapshot;
import io.footfall.table.Table;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    Connection connection = hive.open(state, List.of());
    // One query for each table, since a union of all has more counters than Tez allows.
    for (Table table : tables) {
      // With the database's name, it is read as every user of Hive sees it, even if it is behind.
      String name = "`%s`.`%s`".formatted(database, table.name());
      Days.query(connection, countQuery(name), row -> note(table, row, inHive));
    }
    findings.compared(Layer.HIVE, inHive.values().stream().mapToLong(rows -> rows).sum());
  }

  @Override
  public Layer layer() {
    return Layer.HIVE;
  }

  @Override
  public void compare(Days month) throws IOException, SQLException {
    Map<Partition, Long> inFiles = new HashMap<>();
    for (Table table : tables) {
      month.query(countQuery('"' + table.name() + '"'), row -> note(table, row, inFiles));
    }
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

  private static void note(Table table, ResultSet row, Map<Partition, Long> counts)
      throws SQLException {
    counts.put(new Partition(table.name(), LocalDate.parse(row.getString(1))), row.getLong(2));
  }

  private static String countQuery(String table) {
    return "SELECT CAST(day AS STRING), count(*) FROM %s GROUP BY day".formatted(table);
  }
}
