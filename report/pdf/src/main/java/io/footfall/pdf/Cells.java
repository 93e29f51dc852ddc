package io.footfall.pdf;

import io.footfall.figures.Panel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a panel's cells by the ids of their columns. */
record Cells(Panel panel) {
  List<Panel.Row> rows() {
    return panel.rows();
  }

  boolean has(String column) {
    return panel.indexOf(column) >= 0;
  }

  Panel.Column column(String id) {
    return panel.columns().get(panel.indexOf(id));
  }

  String heading(String column) {
    return column(column).heading();
  }

  String text(Panel.Row row, String column) {
    return row.texts().get(panel.indexOf(column));
  }

  @Nullable Object value(Panel.Row row, String column) {
    return row.values().get(panel.indexOf(column));
  }

  String stored(Panel.Row row, String column) {
    return String.valueOf(value(row, column));
  }

  /** Zero for an empty cell. */
  double number(Panel.Row row, String column) {
    return value(row, column) instanceof Number value ? value.doubleValue() : 0;
  }

  double highest(String column) {
    double highest = 0;
    for (Panel.Row row : rows()) {
      highest = Math.max(highest, number(row, column));
    }
    return highest;
  }
}
