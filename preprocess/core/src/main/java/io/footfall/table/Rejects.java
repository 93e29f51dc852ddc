package io.footfall.table;

import static io.footfall.table.FieldType.TEXT;

/** The columns of {@code rejects}. */
public final class Rejects {
  private static final Table.Builder FIELDS = new Table.Builder();

  public static final Field FILE =
      FIELDS.add("file", TEXT, "The log's path when the line was read.");
  public static final Field LINE_NUMBER = FIELDS.add(Hits.LINE_NUMBER);
  public static final Field REASON = FIELDS.add("reason", TEXT, "Why the line could not be read.");
  public static final Field LINE_TEXT =
      FIELDS.add("line_text", TEXT, "The line, up to its first MiB.");
  public static final Field SOURCE_ID = FIELDS.add(Hits.SOURCE_ID);
  public static final Field W3C_FIELDS =
      FIELDS.add(
          "w3c_fields",
          TEXT,
          "The #Fields above the line, if any, with - for each one that is not read.");

  public static final Table TABLE =
      FIELDS.undivided("rejects", "One row for each line that could not be read.");

  private Rejects() {}
}
