package io.footfall.table;

import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The types of column, each with the name that DuckDB and Hive both know it by. */
public enum FieldType {
  TEXT("STRING"),
  BOOLEAN("BOOLEAN"),
  INT("INT"),
  /** A count, size or position. */
  BIGINT("BIGINT"),
  /** A 63-bit hash, which differences would not shorten. */
  ID("BIGINT"),
  DOUBLE("DOUBLE"),
  /** Its digits are in its {@link Field}. */
  DECIMAL("DECIMAL"),
  DATE("DATE"),
  TIME("TIMESTAMP");

  /** How a {@link #TIME} is written, for people and in SQL. */
  public static final DateTimeFormatter TIME_TEXT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  private final String sqlName;

  FieldType(String sqlName) {
    this.sqlName = sqlName;
  }

  public String sqlName() {
    return sqlName;
  }
}
