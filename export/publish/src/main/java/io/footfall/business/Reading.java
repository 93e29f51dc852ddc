package io.footfall.business;

import io.footfall.export.Schema;
import java.util.List;
import java.util.StringJoiner;

/**
 * The one statement that reads all tables. It sees them at one moment, and needs only one job of
 * Sqoop's, which is slow to start.
 */
final class Reading {
  /**
   * A union cuts each value to the width that the server expects of its column, and that is too
   * small for some numbers. A part with no rows, whose columns have this type, widens them all.
   */
  private static final String WIDEST = "CAST(NULL AS BINARY(1073741824))";

  private Reading() {}

  /**
   * Each row has its table's number, then its values as bytes, then NULLs up to the widest table.
   *
   * @param condition one that is true, for Sqoop to put its own in its place
   */
  static String query(List<SourceTable> tables, String condition) {
    int width = tables.stream().mapToInt(table -> table.values().size()).max().orElseThrow();
    StringJoiner query = new StringJoiner(" UNION ALL ");
    for (int number = 0; number < tables.size(); number++) {
      SourceTable table = tables.get(number);
      StringJoiner columns = new StringJoiner(", ").add(Integer.toString(number));
      for (int i = 0; i < width; i++) {
        columns.add((i < table.values().size() ? bytes(table.values().get(i)) : "NULL") + " c" + i);
      }
      query.add(
          "SELECT %s FROM %s WHERE %s"
              .formatted(columns, Schema.quote(table.source().from()), condition));
    }
    return query
        .add("SELECT 0%s FROM DUAL WHERE FALSE".formatted((", " + WIDEST).repeat(width)))
        .toString();
  }

  /** A CAST would cut a value short at the server's max_allowed_packet. */
  private static String bytes(SourceTable.Value value) {
    return "CONVERT(%s USING binary)"
        .formatted(value.conversion().spelling().formatted(Schema.quote(value.column())));
  }
}
