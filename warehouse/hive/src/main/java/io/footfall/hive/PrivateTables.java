package io.footfall.hive;

import io.footfall.store.TableFiles.Slice;
import io.footfall.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Temporary tables, which no other session sees. Their files stay when the session ends. */
final class PrivateTables {
  /**
   * Hive 4.0 on Java 15 or newer finds no partition of a temporary table for a filter that it can
   * hand to the metastore. It cannot hand over these functions, so it filters the rows instead.
   */
  private static final String DAY = "to_date(substr(`_folder`, 1, 10))";

  private final Database database;
  private final Map<List<Object>, String> inputs = new HashMap<>();
  private int created;

  PrivateTables(Database database) {
    this.database = database;
  }

  /** A query for just the rows of these slices, with the table's columns. */
  String select(Table table, List<Slice> slices) {
    List<String> partitions = new ArrayList<>();
    for (Slice slice : slices) {
      // A day that is being added to has two folders, and a partition can have only one.
      for (Path folder : slice.folders()) {
        String key = Hql.literal(slice.day() + "-" + partitions.size());
        partitions.add("PARTITION (`_folder` = " + key + ") " + Hql.location(folder));
      }
    }
    String name =
        inputs.computeIfAbsent(List.of(table, partitions), key -> createInput(table, partitions));
    return "SELECT " + Hql.selectList(table, DAY) + " FROM " + database.qualified(name);
  }

  /** The qualified name of a new table that writes to {@code day=D} below a folder. */
  String output(Table table, Path folder) {
    String name = newName(table);
    String properties = Hql.properties(Map.of(Hql.PURGE, "false", "parquet.compression", "ZSTD"));
    database.createTable(
        name, create(name, table, "`day` DATE") + Hql.location(folder) + " " + properties, folder);
    return database.qualified(name);
  }

  private String createInput(Table table, List<String> partitions) {
    String name = newName(table);
    database.execute(
        "create the table " + name,
        create(name, table, "`_folder` STRING") + Hql.properties(Map.of(Hql.PURGE, "false")));
    database.addPartitions(name, partitions);
    return name;
  }

  private String newName(Table table) {
    return "_" + table.name() + "_" + ++created;
  }

  private String create(String name, Table table, String partitionColumn) {
    return "CREATE TEMPORARY EXTERNAL TABLE %s %s PARTITIONED BY (%s) STORED AS PARQUET "
        .formatted(database.qualified(name), Hql.columns(table), partitionColumn);
  }
}
