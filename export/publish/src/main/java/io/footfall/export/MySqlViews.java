package io.footfall.export;

import io.footfall.Recipe;
import io.footfall.statistics.Statistic;
import io.footfall.statistics.Views;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Creates the views over the exported tables, for other readers of MySQL. Footfall does not read
 * them itself, so one that cannot be made is no reason to fail an export.
 */
final class MySqlViews {
  private static final int NO_GRANT = 1142;

  /** A view has no comment, so this stands in its query, before a digest of the rest. */
  private static final String MARK = "Written by Footfall as view ";

  private MySqlViews() {}

  /** Makes those that are missing or out of date, and tells why where it cannot. */
  static void update(MySql mySql, Inventory inventory, Consumer<String> notices)
      throws SQLException {
    Map<String, String> definitions = new HashMap<>();
    mySql.query(
        "SELECT table_name, view_definition FROM information_schema.views"
            + " WHERE table_schema = DATABASE()",
        row -> definitions.put(row.getString(1), String.valueOf(row.getString(2))));
    Set<String> taken = new HashSet<>(inventory.foreign());
    taken.removeIf(name -> definitions.getOrDefault(name, "").contains(MARK));
    for (Statistic view : Views.ALL) {
      String name = view.table().name();
      String mark = MARK + Recipe.of(view.query());
      if (taken.contains(name)) {
        notices.accept(
            "MySQL has its own %s, so that view and those that read it are left out; rename it, or GRANT SHOW VIEW if Footfall made it as another user."
                .formatted(name));
      } else if (Views.inputsOf(view).stream().anyMatch(input -> taken.contains(input.name()))) {
        taken.add(name);
      } else if (!definitions.getOrDefault(name, "").contains(mark) && !create(mySql, view, mark)) {
        notices.accept(
            "MySQL has the tables but not the views, such as stats_new_visitors; GRANT CREATE VIEW"
                + " on the database, and export again.");
        return;
      }
    }
  }

  /** False if the user has no grant for it. */
  private static boolean create(MySql mySql, Statistic view, String mark) throws SQLException {
    try {
      mySql.execute(
          "CREATE OR REPLACE SQL SECURITY INVOKER VIEW %s AS SELECT * FROM (%s) statistic WHERE length('%s') > 0"
              .formatted(Schema.quote(view.table().name()), view.query(), mark));
      return true;
    } catch (SQLException e) {
      if (e.getErrorCode() != NO_GRANT) {
        throw e;
      }
      return false;
    }
  }
}
