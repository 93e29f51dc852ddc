package io.footfall.storm;

import static java.util.stream.Collectors.joining;

import io.footfall.Recipe;
import io.footfall.export.MySql;
import io.footfall.export.Schema;
import io.footfall.live.LiveFault;
import io.footfall.live.LiveHits;
import io.footfall.live.LiveMinutes;
import io.footfall.live.LiveRow;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import io.footfall.table.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How the live tables look in MySQL. Each has its primary key, and no other index. */
final class MySqlTables {
  static final String ERASED = "live_erased";

  /** The export knows its own tables by another comment, and so leaves these alone. */
  private static final String COMMENT = "Live rows of Footfall, layout ";

  private MySqlTables() {}

  /** Makes the tables. Those of another release are made anew, since live rows do not last. */
  static void prepare(MySql mySql, String server) throws SQLException {
    Map<String, String> definitions = new TreeMap<>();
    definitions.put(LiveHits.TABLE.name(), definition(LiveHits.TABLE));
    definitions.put(LiveMinutes.TABLE.name(), definition(LiveMinutes.TABLE));
    String layout = COMMENT + Recipe.of(definitions);
    for (Map.Entry<String, String> table : definitions.entrySet()) {
      prepare(mySql, server, table.getKey(), table.getValue(), layout);
    }
    prepare(
        mySql, server, ERASED, "client_hash bigint PRIMARY KEY, is_address tinyint", COMMENT + 1);
  }

  /** Changes nothing, but needs the grants that would else be missed only at the first hit. */
  static void tryGrants(MySql mySql) throws SQLException {
    String minutes = LiveMinutes.TABLE.name();
    mySql.execute("INSERT INTO %1$s SELECT * FROM %1$s WHERE FALSE".formatted(minutes));
    mySql.execute("UPDATE %s SET hits = hits WHERE FALSE".formatted(minutes));
  }

  static String columns(Table table) {
    return table.fields().stream().map(field -> Schema.quote(field.name())).collect(joining(", "));
  }

  /** Appends a row in brackets. */
  static void appendValues(Table table, LiveRow row, StringBuilder sql) {
    for (Field field : table.fields()) {
      Object value = row.get(field);
      sql.append(field.index() == 0 ? '(' : ',');
      if (value instanceof Long second && field.type() == FieldType.TIME) {
        sql.append(time(second));
      } else {
        Schema.appendLiteral(value, sql);
      }
    }
    sql.append(')');
  }

  /** The start of a query whose rows {@link #read} takes. */
  static String select(Table table, List<Field> fields) {
    return fields.stream()
        .map(field -> field.type() == FieldType.TIME ? seconds(field) : Schema.quote(field.name()))
        .collect(joining(", ", "SELECT ", " FROM " + table.name()));
  }

  /** The fields that were not selected are null. */
  static LiveRow read(Table table, List<Field> fields, ResultSet row) throws SQLException {
    LiveRow read = LiveRow.of(table, field -> null);
    int column = 0;
    for (Field field : fields) {
      column++;
      Object value = field.type() == FieldType.TEXT ? row.getString(column) : row.getLong(column);
      read.values().set(field.index(), row.wasNull() ? null : value);
    }
    return read;
  }

  static String time(long epochSecond) {
    return "'"
        + FieldType.TIME_TEXT.format(LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC))
        + "'";
  }

  /** A time as a number, which no driver passes through a zone. */
  static String seconds(Field time) {
    return "TIMESTAMPDIFF(SECOND, '1970-01-01', %s)".formatted(Schema.quote(time.name()));
  }

  /** The name of the first or second column of a table's key. */
  static String key(Table table, int part) {
    return Schema.quote(table.fields().get(part).name());
  }

  private static String definition(Table table) {
    return table.fields().stream()
        .map(field -> Schema.quote(field.name()) + " " + Schema.type(field))
        .collect(
            joining(", ", "", ", PRIMARY KEY (%s, %s)".formatted(key(table, 0), key(table, 1))));
  }

  private static void prepare(
      MySql mySql, String server, String name, String definition, String comment)
      throws SQLException {
    String found =
        mySql.value(
            "SELECT table_comment FROM information_schema.tables"
                + " WHERE table_schema = DATABASE() AND table_name = '%s'".formatted(name));
    if (comment.equals(found)) {
      return;
    }
    if (found != null && !found.startsWith(COMMENT)) {
      throw new LiveFault(
          LiveFault.Kind.SETUP,
          "Cannot write to %s: its table %s is not Footfall's; rename it.".formatted(server, name),
          null);
    }
    if (found != null) {
      mySql.execute("DROP TABLE " + name);
    }
    mySql.execute(
        "CREATE TABLE IF NOT EXISTS %s (%s) %s"
            .formatted(name, definition, Schema.options(mySql.exactCollation(), comment)));
  }
}
