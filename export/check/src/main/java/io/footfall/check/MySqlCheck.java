package io.footfall.check;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.footfall.export.Published;
import io.footfall.store.Snapshot;
import io.footfall.table.Table;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Compares the content of each exported day, column by column. */
final class MySqlCheck implements Replica {
  private static final int TABLES_NAMED = 3;

  private final Published.Backlog backlog;
  private final Findings findings;
  private final Map<Table, Digests> digests = new LinkedHashMap<>();

  /** Reads all that it needs of MySQL at once, so that no export has to wait for the check. */
  MySqlCheck(Published mySql, Snapshot state, Findings findings) {
    this.backlog = mySql.backlog(state);
    this.findings = findings;
    for (Table table : backlog.tables()) {
      Digests rows = new Digests(table);
      mySql.read(table, rows::add);
      digests.put(table, rows);
      findings.compared(Layer.MYSQL, rows.rows());
    }
    reportBacklog();
  }

  private void reportBacklog() {
    if (!backlog.absent().isEmpty()) {
      findings.notExported(
          "not exported yet, or with other columns: " + String.join(", ", backlog.absent()));
    }
    if (!backlog.obsolete().isEmpty()) {
      findings.notExported("no longer exported: " + String.join(", ", backlog.obsolete()));
    }
    Map<LocalDate, List<String>> tablesByDay = new TreeMap<>();
    backlog
        .days()
        .forEach(
            (table, days) ->
                days.forEach(
                    day ->
                        tablesByDay
                            .computeIfAbsent(day, key -> new ArrayList<>())
                            .add(table.name())));
    tablesByDay.forEach(
        (day, tables) ->
            findings.notExported(
                "%s is not exported yet (%s)"
                    .formatted(
                        day,
                        tables.size() > TABLES_NAMED
                            ? tables.size() + " tables"
                            : String.join(", ", tables))));
  }

  @Override
  public Layer layer() {
    return Layer.MYSQL;
  }

  @Override
  public void compare(Days month) throws IOException, SQLException {
    for (Map.Entry<Table, Digests> table : digests.entrySet()) {
      Set<LocalDate> exported =
          Sets.difference(month.dates(), backlog.days().getOrDefault(table.getKey(), Set.of()));
      table
          .getValue()
          .differences(month.digest(table.getKey()), "in MySQL", "in the warehouse", exported)
          .forEach(line -> findings.differs(Layer.MYSQL, line, "Run footfall export --all."));
    }
  }

  @Override
  public Set<YearMonth> months() {
    return digests.values().stream()
        .flatMap(rows -> rows.days().stream())
        .map(YearMonth::from)
        .collect(toSet());
  }
}
