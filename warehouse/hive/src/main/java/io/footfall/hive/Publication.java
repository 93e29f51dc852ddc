package io.footfall.hive;

import static io.footfall.hive.PublishedTable.DECLARATION;
import static io.footfall.hive.PublishedTable.WHOLE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.Statistic;
import io.footfall.statistics.Views;
import io.footfall.store.Snapshot;
import io.footfall.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Brings Hive's tables in line with a committed state, touching only what differs.
 *
 * <p>The register first marks as unsure all that is about to change. An unsure entry equals no
 * state, so whatever a failure leaves behind, the next publication sets it right.
 */
final class Publication {
  private static final String UNSURE = "?";

  private final Database database;
  private final Register register;
  private final Map<String, PublishedTable> wanted = new LinkedHashMap<>();
  private final Map<String, PublishedView> views = new LinkedHashMap<>();

  Publication(Database database, Register register, Snapshot state) {
    this.database = database;
    this.register = register;
    for (Table table : Catalog.of(state).tables()) {
      register.refuseIfForeign(table.name());
      wanted.put(table.name(), PublishedTable.of(table, state));
    }
    for (Statistic view : Views.ALL) {
      register.refuseIfForeign(view.table().name());
      views.put(view.table().name(), new PublishedView(view));
    }
  }

  void run() {
    Map<String, MapDifference<String, String>> changes = new LinkedHashMap<>();
    Map<String, Map<String, String>> during = new HashMap<>();
    Map<String, Map<String, String>> after = new HashMap<>();
    for (String name : Sets.union(Sets.union(wanted.keySet(), views.keySet()), register.tables())) {
      Map<String, String> old = register.entries(name);
      Map<String, String> fresh = entries(name);
      MapDifference<String, String> change = Maps.difference(old, fresh);
      if (fresh.isEmpty() || !change.areEqual()) {
        changes.put(name, change);
        during.put(name, unsure(Sets.union(old.keySet(), fresh.keySet()), change));
        after.put(name, fresh);
      }
    }
    if (!changes.isEmpty()) {
      register.save(during);
      changes.forEach(this::apply);
      register.save(after);
    }
  }

  private Map<String, String> entries(String name) {
    PublishedTable table = wanted.get(name);
    PublishedView view = views.get(name);
    if (table != null) {
      return table.entries(register.owner());
    }
    return view == null ? Map.of() : view.entries();
  }

  private static Map<String, String> unsure(
      Set<String> keys, MapDifference<String, String> change) {
    return Maps.toMap(keys, key -> change.entriesInCommon().getOrDefault(key, UNSURE));
  }

  private void apply(String name, MapDifference<String, String> change) {
    PublishedTable table = wanted.get(name);
    if (table != null && change.entriesInCommon().containsKey(DECLARATION)) {
      update(table, change);
      return;
    }
    if (register.exists(name)) {
      register.refuseIfUnsafeToDrop(name);
      database.drop(name);
    }
    PublishedView view = views.get(name);
    if (view != null) {
      view.create(database, register.owner());
    }
    if (table != null) {
      database.createTable(
          name,
          "CREATE EXTERNAL TABLE %s %s"
              .formatted(database.qualified(name), table.declaration(register.owner())),
          table.home());
      place(table, table.folders().keySet(), Set.of());
    }
  }

  private void update(PublishedTable table, MapDifference<String, String> change) {
    Map<String, MapDifference.ValueDifference<String>> moved = change.entriesDiffering();
    Set<String> perhapsAbsent =
        Maps.filterValues(moved, values -> UNSURE.equals(values.leftValue())).keySet();
    place(table, Sets.union(change.entriesOnlyOnRight().keySet(), perhapsAbsent), moved.keySet());

    Set<String> gone = change.entriesOnlyOnLeft().keySet();
    if (!gone.isEmpty()) {
      String name = table.table().name();
      register.refuseIfUnsafeToDrop(name);
      database.dropPartitions(name, gone.stream().map(Publication::partition).toList());
    }
  }

  private void place(PublishedTable table, Set<String> added, Set<String> moved) {
    String name = table.table().name();
    if (!table.table().byDay()) {
      database.alter(name, "SET " + location(table, WHOLE));
      return;
    }
    List<String> clauses = new ArrayList<>();
    added.forEach(day -> clauses.add(partition(day) + " " + location(table, day)));
    database.addPartitions(name, clauses);
    moved.forEach(day -> database.alter(name, partition(day) + " SET " + location(table, day)));
  }

  private static String partition(String day) {
    return "PARTITION (`day` = " + Hql.literal(day) + ")";
  }

  private static String location(PublishedTable table, String key) {
    return Hql.location(requireNonNull(table.folders().get(key)));
  }
}
