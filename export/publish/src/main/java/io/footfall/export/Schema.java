package io.footfall.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.footfall.statistics.Catalog;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import io.footfall.table.Table;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a declared table looks in MySQL. A table is Footfall's only if its comment holds its own
 * name, so that a user's copy of one is left alone.
 */
public final class Schema {
  /** Raise this when the layout changes in a way that the columns' names and types do not show. */
  static final int VERSION = 1;

  static final String GRANTS = "SELECT, INSERT, DELETE, CREATE, DROP, ALTER, CREATE VIEW";

  /** Starts the names of the export's own tables. */
  static final String PREFIX = "footfall_";

  static final String STAGING = PREFIX + "staging_";

  /** Completes the primary key, since a long text cannot be part of one. */
  static final String ROW = "_row";

  private static final String NEW = PREFIX + "new_";
  private static final String OLD = PREFIX + "old_";

  private static final CharMatcher NEEDS_ESCAPE = CharMatcher.anyOf("'\\\0");

  private Schema() {}

  /** The name under which a table is filled before it takes its place. */
  static String incoming(String name) {
    return NEW + name;
  }

  /** The name that a table has between giving up its place and being dropped. */
  static String outgoing(String name) {
    return OLD + name;
  }

  static boolean isScratch(String name) {
    return Stream.of(NEW, OLD, STAGING).anyMatch(name::startsWith);
  }

  static String comment(String name) {
    return "Written by Footfall as " + name.replaceFirst("^(%s|%s)".formatted(NEW, OLD), "");
  }

  static String create(String name, String definitions, String collation) {
    return "CREATE TABLE %s (%s) %s"
        .formatted(quote(name), definitions, options(collation, comment(name)));
  }

  /** What follows the columns when a table is made. */
  public static String options(String collation, String comment) {
    return "ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE %s COMMENT '%s'"
        .formatted(collation, comment);
  }

  static String definitions(Table table) {
    // Only a user's query can give a time with a fraction of a second.
    String time = Catalog.DETAIL.contains(table) ? "" : "(6)";
    return table.fields().stream()
        .map(
            field ->
                quote(field.name())
                    + " "
                    + type(field)
                    + (field.type() == FieldType.TIME ? time : ""))
        .collect(
            joining(
                ", ",
                "day DATE NOT NULL, %s BIGINT NOT NULL DEFAULT 0 INVISIBLE, ".formatted(ROW),
                ", PRIMARY KEY (day, %s)".formatted(ROW)));
  }

  /** The columns' names and types, as {@code information_schema} has them. */
  static List<String> shape(Table table) {
    return Stream.concat(
            Stream.of("day date", ROW + " bigint"),
            table.fields().stream().map(field -> field.name() + " " + type(field)))
        .toList();
  }

  /** All columns, the invisible one included. */
  static String columns(Table table) {
    return table.fields().stream()
        .map(field -> quote(field.name()))
        .collect(joining(", ", "day, " + ROW + ", ", ""));
  }

  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** No text is ever escaped, so none can be misread, whatever the server's SQL mode. */
  public static void appendLiteral(@Nullable Object value, StringBuilder sql) {
    if (value instanceof Long number) {
      sql.append(number.longValue());
    } else if (value == null) {
      sql.append("NULL");
    } else if (value instanceof String text && NEEDS_ESCAPE.matchesAnyOf(text)) {
      sql.append("X'").append(HexFormat.of().formatHex(text.getBytes(UTF_8))).append('\'');
    } else {
      sql.append('\'').append(value).append('\'');
    }
  }

  /** A condition that holds on some days. */
  static String isOneOf(Collection<LocalDate> days) {
    return days.isEmpty()
        ? "FALSE"
        : days.stream().map(day -> "'" + day + "'").collect(joining(", ", "day IN (", ")"));
  }

  public static String type(Field field) {
    return switch (field.type()) {
      case TEXT -> "mediumtext";
      case BOOLEAN -> "tinyint";
      case INT -> "int";
      case BIGINT, ID -> "bigint";
      case DOUBLE -> "double";
      case DECIMAL -> "decimal(" + field.digits() + "," + field.scale() + ")";
      case DATE -> "date";
      case TIME -> "datetime";
    };
  }
}
