package io.footfall.table;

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

  private final String sqlName;

  FieldType(String sqlName) {
    this.sqlName = sqlName;
  }

  public String sqlName() {
    return sqlName;
  }
}
