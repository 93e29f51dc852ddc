package io.footfall.export;

import io.footfall.table.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a database.
 *
 * @param shapes the columns of each table that Footfall wrote
 * @param foreign the names of all other tables and views
 */
record Inventory(Map<String, List<String>> shapes, Set<String> foreign) {
  static Inventory read(MySql mySql) throws SQLException {
    Inventory inventory = new Inventory(new TreeMap<>(), new TreeSet<>());
    mySql.query(
        "SELECT table_name, table_comment, engine FROM information_schema.tables"
            + " WHERE table_schema = DATABASE()",
        row -> inventory.addTable(row.getString(1), row.getString(2), row.getString(3)));
    // A text in another collation fits no declaration, since it takes unequal values for equal.
    mySql.query(
        """
        SELECT table_name, column_name,
          coalesce(nullif(collation_name, '%s'), IF(data_type = 'decimal', column_type, data_type))
        FROM information_schema.columns WHERE table_schema = DATABASE() ORDER BY ordinal_position
        """
            .formatted(mySql.exactCollation()),
        row -> {
          List<String> shape = inventory.shapes.get(row.getString(1));
          if (shape != null) {
            shape.add(row.getString(2) + " " + row.getString(3));
          }
        });
    return inventory;
  }

  private void addTable(String name, @Nullable String comment, @Nullable String engine) {
    if (!Schema.comment(name).equals(comment)) {
      foreign.add(name);
    } else if ("InnoDB".equals(engine)) {
      shapes.put(name, new ArrayList<>());
    } else {
      // No other engine has transactions, so such a table must fit no declaration.
      shapes.put(name, new ArrayList<>(List.of(String.valueOf(engine))));
    }
  }

  boolean has(String name) {
    return shapes.containsKey(name);
  }

  /** Whether the table is there as it is declared. */
  boolean fits(Table table) {
    return Schema.shape(table).equals(shapes.get(table.name()));
  }

  /** The exported tables, without those that the export keeps for itself. */
  List<String> published() {
    return shapes.keySet().stream().filter(name -> !name.startsWith(Schema.PREFIX)).toList();
  }

  /** What an export that was cut short has left. */
  List<String> scratch() {
    return shapes.keySet().stream().filter(Schema::isScratch).toList();
  }
}
