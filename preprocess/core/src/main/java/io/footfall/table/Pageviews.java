package io.footfall.table;

import static io.footfall.table.FieldType.ID;
import static io.footfall.table.FieldType.INT;
import static io.footfall.table.FieldType.TEXT;

/** The columns of {@code pageviews}. */
public final class Pageviews {
  private static final Table.Builder FIELDS = new Table.Builder();

  public static final Field SITE = FIELDS.add(Hits.SITE);
  public static final Field VISIT_ID =
      FIELDS.add("visit_id", ID, "The visit, as a number made of its visitor and start.");
  public static final Field VISITOR_ID = FIELDS.add(Hits.VISITOR_ID);
  public static final Field HIT_TIME = FIELDS.add(Hits.HIT_TIME);
  public static final Field HOUR = FIELDS.add(Hits.HOUR);
  public static final Field STEP = FIELDS.add("step", INT, "The position in the visit, from 1.");
  public static final Field PATH =
      FIELDS.add("path", TEXT, "The page: the path and the parameters that choose content.");
  public static final Field SECTION = FIELDS.add(Hits.SECTION);
  public static final Field NEXT_PATH =
      FIELDS.add("next_path", TEXT, "The visit's next page; NULL for the last.");
  public static final Field STAY_SECONDS =
      FIELDS.add("stay_seconds", INT, "Seconds to the visit's next page view; NULL for the last.");

  public static final Table TABLE = FIELDS.byDay("pageviews", "One row for each page view.");

  private Pageviews() {}
}
