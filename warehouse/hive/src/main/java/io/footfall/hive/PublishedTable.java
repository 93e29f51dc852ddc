package io.footfall.hive;

import io.footfall.Recipe;
import io.footfall.store.Snapshot;
import io.footfall.store.TableFiles.Slice;
import io.footfall.table.Table;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a table of a committed state should stand in Hive.
 *
 * @param home the table's own location, where none of our files lie: whatever Hive writes or
 *     discovers there, it is no part of the warehouse
 * @param folders where the rows are, by day or under {@link #WHOLE}
 */
record PublishedTable(Table table, Path home, Map<String, Path> folders) {
  static final String DECLARATION = "declaration";
  static final String WHOLE = "whole";

  static PublishedTable of(Table table, Snapshot state) {
    Path home = home(state.root(), table.name());
    Map<String, Path> folders = new TreeMap<>(table.byDay() ? Map.of() : Map.of(WHOLE, home));
    for (Slice slice : state.slices(table, day -> true)) {
      folders.put(slice.day() == null ? WHOLE : slice.day().toString(), slice.folders().get(0));
    }
    return new PublishedTable(table, home, folders);
  }

  static Path home(Path dataFolder, String table) {
    return dataFolder.resolve("hive").resolve(table);
  }

  /** What follows the name in {@code CREATE EXTERNAL TABLE}. */
  String declaration(String owner) {
    return Hql.columns(table)
        + (table.byDay() ? " PARTITIONED BY (`day` DATE)" : "")
        + " STORED AS PARQUET "
        + Hql.location(home)
        + " "
        + Hql.properties(
            Map.of(
                Register.OWNER,
                owner,
                Hql.PURGE,
                "false",
                "discover.partitions",
                "false",
                "immutable",
                "true"));
  }

  /** The register's entries for this table. A folder's name tells it from the day's others. */
  Map<String, String> entries(String owner) {
    Map<String, String> entries = new TreeMap<>();
    entries.put(DECLARATION, Recipe.of(declaration(owner)));
    folders.forEach(
        (key, folder) ->
            entries.put(key, folder.equals(home) ? "none" : folder.getFileName().toString()));
    return entries;
  }
}
