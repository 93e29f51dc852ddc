package io.footfall.statistics;

import io.footfall.table.Hits;
import io.footfall.table.Pageviews;
import io.footfall.table.Rejects;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import io.footfall.table.Visits;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** All tables of a warehouse. */
public final class Catalog {
  public static final List<Table> TABLES =
      Stream.concat(
              Stream.of(
                  Hits.TABLE, Pageviews.TABLE, Visits.TABLE, VisitorDays.TABLE, Rejects.TABLE),
              Statistic.BUILT_IN.stream().map(Statistic::table))
          .toList();

  private Catalog() {}

  /** The tables whose names stand in a query. */
  public static List<Table> namedIn(String query) {
    Set<String> words = new HashSet<>(Arrays.asList(query.toLowerCase(Locale.ROOT).split("\\W+")));
    return TABLES.stream().filter(table -> words.contains(table.name())).toList();
  }
}
