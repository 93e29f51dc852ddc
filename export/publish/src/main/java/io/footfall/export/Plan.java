package io.footfall.export;

import com.google.common.collect.Sets;
import io.footfall.settings.MySqlSettings;
import io.footfall.statistics.Catalog;
import io.footfall.store.Snapshot;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import io.footfall.table.Visits;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What separates a database from a state of the warehouse.
 *
 * @param changes one for each table that is not up to date
 * @param obsolete the tables that are no longer exported
 */
record Plan(
    Inventory inventory,
    Receipt before,
    Receipt after,
    List<Change> changes,
    List<String> obsolete) {
  /**
   * The work on one table.
   *
   * @param create whether the table is missing or has other columns, so that a new one is needed
   * @param outdated a condition on the rows that go
   * @param days those whose rows move
   */
  record Change(Table table, boolean create, String outdated, Set<LocalDate> days) {}

  static List<Table> exportedTables(Snapshot state, MySqlSettings settings) {
    List<Table> tables = new ArrayList<>();
    Catalog.of(state).statistics().forEach(statistic -> tables.add(statistic.table()));
    tables.add(VisitorDays.TABLE);
    if (settings.visits()) {
      tables.add(Visits.TABLE);
    }
    return tables;
  }

  static Plan of(
      Inventory inventory, Receipt before, Receipt after, List<Table> tables, boolean everyDay) {
    List<Change> changes = new ArrayList<>();
    for (Table table : tables) {
      String name = table.name();
      boolean create = !inventory.fits(table) || before.version() != after.version();
      if (create || everyDay || !inventory.has(Receipt.DAYS)) {
        changes.add(new Change(table, create, "TRUE", after.daysNotIn(Receipt.NONE, name)));
      } else if (!before.stampsOf(name).equals(after.stampsOf(name))) {
        String outdated = Schema.isOneOf(after.daysThatDiffer(before, name));
        changes.add(new Change(table, false, outdated, after.daysNotIn(before, name)));
      }
    }
    List<String> obsolete = new ArrayList<>(inventory.published());
    obsolete.removeAll(after.stamps().keySet());
    return new Plan(inventory, before, after, changes, obsolete);
  }

  /** Whether tables come, go or get other columns, which no transaction can do. */
  boolean reshapes() {
    return !obsolete.isEmpty()
        || !inventory.has(Receipt.DAYS)
        || changes.stream().anyMatch(Change::create);
  }

  /** Why nothing may be written, with the cure; null if the database is free for this export. */
  @Nullable String obstacle(boolean replace) {
    if (before.version() > after.version()) {
      return "its tables have schema version %d, and this Footfall knows up to %d; upgrade Footfall"
          .formatted(before.version(), after.version());
    }
    Set<String> taken =
        Sets.intersection(
            inventory.foreign(), Sets.union(after.stamps().keySet(), Receipt.DEFINITIONS.keySet()));
    if (!taken.isEmpty()) {
      return "it has tables that Footfall did not write (%s); rename them, or name another database in mysql.url"
          .formatted(String.join(", ", taken));
    }
    if (replace || (before.equals(Receipt.NONE) && inventory.published().isEmpty())) {
      return null;
    }
    if (!before.warehouse().equals(after.warehouse())) {
      return "it holds the export of another warehouse; name another database in mysql.url, or"
          + " overwrite it with footfall export --replace";
    }
    if (before.commit() > after.commit()) {
      return "it holds commit %d of this warehouse, and the data folder has only %d; use the newer folder, or go back with footfall export --replace"
          .formatted(before.commit(), after.commit());
    }
    return null;
  }
}
