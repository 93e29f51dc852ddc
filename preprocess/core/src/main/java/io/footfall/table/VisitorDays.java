package io.footfall.table;

import static io.footfall.table.FieldType.BIGINT;
import static io.footfall.table.FieldType.BOOLEAN;

/** The columns of {@code visitor_days}. */
public final class VisitorDays {
  private static final Table.Builder FIELDS = new Table.Builder();

  public static final Field SITE = FIELDS.add(Hits.SITE);
  public static final Field VISITOR_ID = FIELDS.add(Hits.VISITOR_ID);
  public static final Field HITS = FIELDS.add("hits", BIGINT, "Hits of any kind.");
  public static final Field PAGEVIEWS =
      FIELDS.add("pageviews", BIGINT, "Page views. Reports count the visitors that have any.");
  public static final Field VISITS = FIELDS.add("visits", BIGINT, "Visits.");
  public static final Field BOT =
      FIELDS.add("bot", BOOLEAN, "Whether all of these hits were by a declared bot.");

  public static final Table TABLE =
      FIELDS.byDay("visitor_days", "One row for each visitor with a hit on a day, bots included.");

  private VisitorDays() {}
}
