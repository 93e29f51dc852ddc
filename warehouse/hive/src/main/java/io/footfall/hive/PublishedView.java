package io.footfall.hive;

import io.footfall.Recipe;
import io.footfall.statistics.Statistic;
import java.util.Map;

/** How a view should stand in Hive. It changes with Footfall alone, and never with the data. */
record PublishedView(Statistic view) {
  /** Its one key in the register. */
  private static final String KEY = "view";

  Map<String, String> entries() {
    return Map.of(KEY, Recipe.of(view.table().description(), view.selectAll()));
  }

  void create(Database database, String owner) {
    String name = view.table().name();
    database.use();
    String action = "create the view " + name;
    // Hive stores the query with this session's quotes, and other sessions know only backticks.
    database.execute(action, "SET hive.support.quoted.identifiers=column");
    database.execute(
        action,
        "CREATE VIEW %s%s %s AS %s"
            .formatted(
                database.qualified(name),
                Hql.comment(view.table().description()),
                Hql.properties(Map.of(Register.OWNER, owner)),
                view.selectAll()));
    database.execute(action, "SET hive.support.quoted.identifiers=standard");
  }
}
