package io.footfall.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Sets;
import io.footfall.store.Snapshot;
import io.footfall.store.TableFiles;
import io.footfall.table.Table;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * What a database says that it holds. It lies in two tables, which change with the rows.
 *
 * @param version of the schema; 0 if there is no receipt
 * @param warehouse the id of the warehouse that was exported
 * @param stamps the stamp of each exported day, by table
 */
record Receipt(
    int version, String warehouse, long commit, Map<String, Map<LocalDate, String>> stamps) {
  static final Receipt NONE = new Receipt(0, "", 0, Map.of());

  static final String HEAD = Schema.PREFIX + "export";
  static final String DAYS = Schema.PREFIX + "days";

  /** The columns of both tables, by name. */
  static final Map<String, String> DEFINITIONS =
      Map.of(
          HEAD,
          "schema_version INT PRIMARY KEY, warehouse VARCHAR(64) NOT NULL,"
              + " commit_number BIGINT NOT NULL, export_time DATETIME NOT NULL",
          DAYS,
          "table_name VARCHAR(64), day DATE, stamp VARCHAR(64) NOT NULL,"
              + " PRIMARY KEY (table_name, day)");

  /** Of a receipt of another version, only that is read. */
  static Receipt read(MySql mySql, Inventory inventory) throws SQLException {
    String version = inventory.has(HEAD) ? mySql.value("SELECT schema_version FROM " + HEAD) : null;
    if (version == null) {
      return NONE;
    }
    if (Integer.parseInt(version) > Schema.VERSION) {
      return new Receipt(Integer.parseInt(version), "", 0, Map.of());
    }
    Map<String, Map<LocalDate, String>> stamps = new HashMap<>();
    if (inventory.has(DAYS)) {
      mySql.query(
          "SELECT table_name, CAST(day AS CHAR), stamp FROM " + DAYS,
          row ->
              stamps
                  .computeIfAbsent(row.getString(1), table -> new HashMap<>())
                  .put(LocalDate.parse(row.getString(2)), row.getString(3)));
    }
    return new Receipt(
        Integer.parseInt(version),
        requireNonNull(mySql.value("SELECT warehouse FROM " + HEAD)),
        Long.parseLong(requireNonNull(mySql.value("SELECT commit_number FROM " + HEAD))),
        stamps);
  }

  /** The receipt for a whole export of some tables. */
  static Receipt of(Snapshot state, List<Table> tables) {
    Map<String, Map<LocalDate, String>> stamps = new HashMap<>();
    for (Table table : tables) {
      stamps.put(
          table.name(),
          state.slices(table, day -> true).stream()
              .collect(toMap(slice -> requireNonNull(slice.day()), TableFiles.Slice::stamp)));
    }
    return new Receipt(Schema.VERSION, state.id(), state.number(), stamps);
  }

  Map<LocalDate, String> stampsOf(String table) {
    return stamps.getOrDefault(table, Map.of());
  }

  /** The days of a table that the other receipt lacks, or has with another stamp. */
  Set<LocalDate> daysNotIn(Receipt other, String table) {
    return Sets.difference(stampsOf(table).entrySet(), other.stampsOf(table).entrySet()).stream()
        .map(Map.Entry::getKey)
        .collect(toCollection(TreeSet::new));
  }

  /** The days of a table that only one receipt has, or that have two stamps. */
  Set<LocalDate> daysThatDiffer(Receipt other, String table) {
    return Set.copyOf(Sets.union(daysNotIn(other, table), other.daysNotIn(this, table)));
  }

  /**
   * Writes this receipt, without committing.
   *
   * @param before what the tables hold now
   * @param place gives the name under which a table is to be written
   */
  void write(MySql mySql, Receipt before, UnaryOperator<String> place) throws SQLException {
    mySql.execute("DELETE FROM " + place.apply(HEAD));
    try (PreparedStatement insert =
        mySql.prepare(
            "INSERT INTO %s VALUES (?, ?, ?, UTC_TIMESTAMP())".formatted(place.apply(HEAD)))) {
      insert.setInt(1, version);
      insert.setString(2, warehouse);
      insert.setLong(3, commit);
      insert.executeUpdate();
    }
    String days = place.apply(DAYS);
    try (PreparedStatement delete =
            mySql.prepare("DELETE FROM %s WHERE table_name = ? AND day = ?".formatted(days));
        PreparedStatement insert =
            mySql.prepare("INSERT INTO %s VALUES (?, ?, ?)".formatted(days))) {
      for (String table : Sets.union(stamps.keySet(), before.stamps.keySet())) {
        for (LocalDate day : before.daysNotIn(this, table)) {
          delete.setString(1, table);
          delete.setString(2, day.toString());
          delete.executeUpdate();
        }
        for (LocalDate day : daysNotIn(before, table)) {
          insert.setString(1, table);
          insert.setString(2, day.toString());
          insert.setString(3, stampsOf(table).get(day));
          insert.addBatch();
        }
      }
      insert.executeBatch();
    }
  }
}
