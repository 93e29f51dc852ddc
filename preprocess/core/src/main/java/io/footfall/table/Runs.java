package io.footfall.table;

/** The columns of {@code runs}. */
public final class Runs {
  private static final Table.Builder FIELDS = new Table.Builder();

  public static final Field RUN_TIME =
      FIELDS.add("run_time", FieldType.TIME, "When the command started, in UTC.");
  public static final Field POSITION =
      FIELDS.add("step_number", FieldType.INT, "The step's place in the run, from 1.");
  public static final Field STEP =
      FIELDS.add("step", FieldType.TEXT, "Such as `clean` or `export`.");
  public static final Field ENGINE = FIELDS.add("engine", FieldType.TEXT, "What ran the step.");
  public static final Field DURATION_MS =
      FIELDS.add("duration_ms", FieldType.BIGINT, "The time of the whole step.");
  public static final Field TABLE_NAME =
      FIELDS.add("table_name", FieldType.TEXT, "A table that the step wrote; NULL for none.");
  public static final Field ROW_COUNT =
      FIELDS.add("row_count", FieldType.BIGINT, "The rows that it wrote there.");

  public static final Table TABLE =
      FIELDS.undivided(
          "runs",
          "One row for each step of the last 1,000 successful runs, and each table that it wrote.");

  private Runs() {}
}
