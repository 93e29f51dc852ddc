package io.footfall.cli;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a query's result, each value spelled as all three formats print it. */
final class ResultRows implements CellRows {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);

  /** A value. Numbers and truth values are {@code bare}: JSON does not quote them. */
  record Cell(@Nullable String text, boolean bare) {}

  private final ResultSet results;
  private final List<String> names = new ArrayList<>();
  private final List<Integer> types = new ArrayList<>();

  ResultRows(ResultSet results) throws SQLException {
    this.results = results;
    ResultSetMetaData columns = results.getMetaData();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      names.add(columns.getColumnLabel(column));
      types.add(columns.getColumnType(column));
    }
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public @Nullable List<Cell> next() throws SQLException {
    if (!results.next()) {
      return null;
    }
    List<Cell> row = new ArrayList<>(names.size());
    for (int column = 1; column <= names.size(); column++) {
      row.add(cell(value(column)));
    }
    return row;
  }

  private @Nullable Object value(int column) throws SQLException {
    return switch (types.get(column - 1)) {
      case Types.TIMESTAMP -> time(column);
      // The objects for these print in the JVM's zone, without quotes, or not at all.
      case Types.ARRAY, Types.STRUCT, Types.BLOB, Types.BINARY -> results.getString(column);
      default -> {
        Object value = results.getObject(column);
        if (value instanceof OffsetDateTime) {
          // Its offset is wrong in the hour that the JVM's zone has twice.
          yield LocalDateTime.ofInstant(results.getTimestamp(column).toInstant(), ZoneOffset.UTC);
        }
        yield value instanceof Map ? results.getString(column) : value;
      }
    };
  }

  /** A java.sql.Timestamp passes through the JVM's zone, so it is the last resort. */
  private @Nullable LocalDateTime time(int column) throws SQLException {
    try {
      return results.getObject(column, LocalDateTime.class);
    } catch (SQLFeatureNotSupportedException e) {
      // Hive's driver has nothing else, which is why that engine puts the JVM on UTC.
      Timestamp time = results.getTimestamp(column);
      return time == null ? null : time.toLocalDateTime();
    }
  }

  static Cell cell(@Nullable Object value) {
    if (value instanceof LocalDateTime time) {
      return new Cell(TIME.format(time), false);
    }
    if (value instanceof LocalTime time) {
      return new Cell(DateTimeFormatter.ISO_LOCAL_TIME.format(time), false);
    }
    if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
      boolean finite = Double.isFinite(((Number) value).doubleValue());
      return new Cell(
          finite ? new BigDecimal(value.toString()).toPlainString() : value.toString(), finite);
    }
    return new Cell(
        value == null ? null : value.toString(),
        value instanceof Number || value instanceof Boolean);
  }
}
