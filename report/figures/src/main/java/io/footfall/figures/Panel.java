package io.footfall.figures;

import com.google.common.collect.Iterables;
import io.footfall.Printable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is shown, as a table.
 *
 * @param more whether the limit has cut off rows
 * @param note what the reader must know about these figures
 * @param unavailable why there can be no rows, and what to do about it
 */
public record Panel(
    String id,
    String title,
    List<Column> columns,
    List<Row> rows,
    boolean more,
    @Nullable String note,
    @Nullable String unavailable) {

  /** What a column holds. Texts, days and times are strings; a rate runs from 0 to 1. */
  public enum Type {
    TEXT,
    DAY,
    TIME,
    COUNT,
    BYTES,
    SECONDS,
    MILLIS,
    RATE,
    MEAN,
    /** In a unit that the site chose, such as its currency. */
    AMOUNT;

    private static final int LONGEST_TEXT = 300;

    /** A value as people read it. */
    public String format(@Nullable Object value) {
      if (!(value instanceof Number number)) {
        return value == null ? Quantities.NO_VALUE : Printable.of(value.toString(), LONGEST_TEXT);
      }
      return switch (this) {
        case TEXT, DAY, TIME -> number.toString();
        case COUNT -> Quantities.count(number.longValue());
        case BYTES -> Quantities.size(number.longValue());
        case SECONDS -> Quantities.duration(Math.round(number.doubleValue()));
        case MILLIS -> Quantities.count(Math.round(number.doubleValue())) + " ms";
        case RATE -> Quantities.percent(number.doubleValue());
        case AMOUNT -> String.format(Locale.US, "%,.2f", number.doubleValue());
        case MEAN -> String.format(Locale.US, "%,.1f", number.doubleValue());
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public record Column(String id, String heading, Type type) {}

  /**
   * One line of a table.
   *
   * @param values each a String, Long or Double, as it is stored
   * @param texts the same as people read them, decoded and printable
   * @param filters select what this row counts
   */
  public record Row(List<@Nullable Object> values, List<String> texts, List<Filter> filters) {}

  /** A panel whose rows are no filters, and whose values read as their columns' types say. */
  public static Panel of(
      String id, String title, List<Column> columns, List<List<@Nullable Object>> values) {
    Sheet sheet = new Sheet(columns);
    for (List<@Nullable Object> row : values) {
      Sheet.Line line = sheet.line();
      row.forEach(line::add);
    }
    return sheet.toPanel(id, title);
  }

  /** The position of a column, or -1. */
  public int indexOf(String column) {
    return Iterables.indexOf(columns, one -> one.id().equals(column));
  }
}
