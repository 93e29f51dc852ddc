package io.footfall.hive;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.footfall.FootfallException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Records which data folder a database belongs to, and what was published to each of its tables.
 * Hive tells where partitions point only one query at a time, so the record is kept beside them, in
 * the properties of an empty table.
 */
final class Register {
  /** The property that names the data folder, on each of our tables. */
  static final String OWNER = "footfall.folder";

  /** No statistic can have this name, as it starts with no letter. */
  private static final String HOLDER = "_footfall";

  private static final String ENTRIES = "footfall.published.";
  private static final int YEAR_DIGITS = 4;

  private final Database database;
  private final String owner;
  private final Path home;
  private final Set<String> existing;
  private final Map<String, Map<String, String>> tables = new TreeMap<>();
  private Map<String, String> saved = Map.of();

  /** Reads the record, and refuses a database of another data folder. */
  Register(Database database, Path dataFolder) {
    this.database = database;
    this.owner = dataFolder.toUri().toASCIIString().replaceFirst("/$", "");
    this.home = PublishedTable.home(dataFolder, HOLDER);
    // Refuses a folder that Hive cannot name, while no database has been made for it.
    Hql.location(dataFolder);
    database.createIfAbsent();
    existing = new TreeSet<>(database.tables());
    if (existing.contains(HOLDER)) {
      read(database.properties(HOLDER));
    }
  }

  String owner() {
    return owner;
  }

  /** The tables that were published, whether or not they are still there. */
  Set<String> tables() {
    return Set.copyOf(tables.keySet());
  }

  boolean exists(String table) {
    return existing.contains(table);
  }

  /** What was published to a table; nothing for one that somebody has dropped since. */
  Map<String, String> entries(String table) {
    return exists(table) ? tables.getOrDefault(table, Map.of()) : Map.of();
  }

  void refuseIfForeign(String table) {
    if (exists(table) && !tables.containsKey(table)) {
      throw foreign(table);
    }
  }

  /** Asks the table itself, which somebody may have replaced or altered. */
  void refuseIfUnsafeToDrop(String table) {
    Map<String, String> properties = database.properties(table);
    if (!owner.equals(properties.get(OWNER))) {
      throw foreign(table);
    }
    if (Boolean.parseBoolean(properties.get(Hql.PURGE))) {
      database.alter(table, "SET " + Hql.properties(Map.of(Hql.PURGE, "false")));
    }
  }

  /** Replaces the entries of some tables, in one step. A table with none is forgotten. */
  void save(Map<String, Map<String, String>> changed) {
    tables.putAll(changed);
    tables.values().removeIf(Map::isEmpty);
    Map<String, String> properties = new HashMap<>(Maps.transformValues(saved, value -> ""));
    properties.putAll(encode());
    properties.entrySet().removeAll(saved.entrySet());
    if (existing.add(HOLDER)) {
      properties.putAll(Map.of(OWNER, owner, Hql.PURGE, "false"));
      database.createTable(
          HOLDER,
          "CREATE EXTERNAL TABLE %s (`unused` INT) COMMENT 'Records what Footfall has published.' %s %s"
              .formatted(
                  database.qualified(HOLDER), Hql.location(home), Hql.properties(properties)),
          home);
    } else if (!properties.isEmpty()) {
      database.alter(HOLDER, "SET " + Hql.properties(properties));
    }
    saved = encode();
  }

  /** One property for each table and year, since a metastore may limit a value to 32 KB. */
  private Map<String, String> encode() {
    Map<String, String> properties = new HashMap<>();
    tables.forEach(
        (table, entries) ->
            new TreeMap<>(entries)
                .forEach(
                    (key, value) ->
                        properties.merge(
                            ENTRIES + table + "." + Ascii.truncate(key, YEAR_DIGITS, ""),
                            key + "=" + value,
                            (earlier, later) -> earlier + "," + later)));
    return properties;
  }

  private void read(Map<String, String> properties) {
    if (!owner.equals(properties.get(OWNER))) {
      throw new FootfallException(
          "Cannot use the Hive database %s: it belongs to the data folder %s; set another hive.database, or drop that one, which deletes no file of Footfall's."
              .formatted(database.name(), properties.get(OWNER)));
    }
    saved =
        Maps.filterEntries(
            properties, entry -> entry.getKey().startsWith(ENTRIES) && !entry.getValue().isEmpty());
    saved.forEach(
        (key, entries) ->
            tables
                .computeIfAbsent(
                    key.substring(ENTRIES.length(), key.lastIndexOf('.')), table -> new TreeMap<>())
                .putAll(Splitter.on(',').withKeyValueSeparator('=').split(entries)));
  }

  private FootfallException foreign(String table) {
    return new FootfallException(
        "Cannot use the Hive database %s: its table %s is not Footfall's; set another hive.database, or rename the table."
            .formatted(database.name(), table));
  }
}
