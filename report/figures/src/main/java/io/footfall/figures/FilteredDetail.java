package io.footfall.figures;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.footfall.figures.Dimension.Level;
import io.footfall.figures.Scope.Reading;
import io.footfall.table.Events;
import io.footfall.table.Hits;
import io.footfall.table.Pageviews;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import io.footfall.table.Visits;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What filters mean, as queries for {@code visits}, {@code pageviews}, {@code events}, {@code hits}
 * and {@code visitor_days}.
 *
 * <p>A filter applies directly to a table that has its dimension. Otherwise, page views and events
 * go with their visit, a visit needs one matching page view, and visits and hits go together by
 * visitor and day.
 */
final class FilteredDetail {
  /** More hits than this are read again for each panel, rather than kept. */
  private static final int MOST_HITS_KEPT = 300_000;

  private static final String TRUE = "TRUE";
  private static final String SAME_VISITOR =
      "SELECT * FROM (%s) a SEMI JOIN (%s) b USING (day, visitor_id)";

  private final Scope scope;
  private @Nullable String visits;
  private @Nullable String hits;
  private int readsOfHits;

  FilteredDetail(Scope scope) {
    this.scope = scope;
  }

  String query(Table table, Reading reading) throws SQLException {
    if (reading == Reading.UNDATED) {
      return "SELECT * REPLACE (DATE '1970-01-01' AS day) FROM (%s) t"
          .formatted(query(table, Reading.ALL));
    }
    if (table.equals(Hits.TABLE)) {
      return reading == Reading.VISITS_ONLY ? hours() : hits();
    }
    if (table.equals(VisitorDays.TABLE)) {
      return visitorDays(reading);
    }
    if (reading == Reading.HITS_ONLY) {
      return where(scope.stored(table), "FALSE");
    }
    if (table.equals(Visits.TABLE)) {
      return visits();
    }
    if (table.equals(Events.TABLE)) {
      return ofChosenVisits(scope.stored(table));
    }
    return pageviews(reading == Reading.WHOLE_VISITS ? TRUE : pageCondition(false));
  }

  /** Choosing by a visit's own columns is cheaper than a copy. Any other choice is made once. */
  private String visits() throws SQLException {
    if (visits == null) {
      String query =
          where(scope.stored(Visits.TABLE), all(Level.CLIENT, Level.VISIT, Level.SUBSET));
      for (String condition : neededPageviews()) {
        query =
            "SELECT * FROM (%s) v SEMI JOIN (%s) p USING (visit_id)"
                .formatted(query, where(scope.stored(Pageviews.TABLE), condition));
      }
      if (scope.selection.has(Level.HIT)) {
        query = SAME_VISITOR.formatted(query, visitorsWithMatchingHit());
      }
      visits =
          scope.selection.has(Level.SUBSET, Level.PAGEVIEW, Level.HIT)
              ? scope.tables.keep(query)
              : query;
    }
    return visits;
  }

  /** Kept, because DuckDB would overrate their number, and build the join's table from visits. */
  private String visitorsWithMatchingHit() throws SQLException {
    boolean sameHits = scope.selection.hasOnly(Level.HIT);
    return scope.tables.keep(
        "SELECT DISTINCT day, visitor_id FROM (%s) h"
            .formatted(sameHits && hits != null ? hits : hitsWhere(all(Level.HIT))));
  }

  private String pageviews(String condition) throws SQLException {
    boolean byColumns =
        !scope.selection.has(Level.SUBSET, Level.HIT)
            && Set.of(condition).containsAll(neededPageviews());
    String wide = scope.tables.pageviewsWithVisits(scope.selection.period());
    if (byColumns && wide != null) {
      return where(scope.selected(wide), condition + " AND " + widePageviewCondition());
    }
    String matching = where(scope.stored(Pageviews.TABLE), condition);
    return byColumns && !scope.selection.has(Level.CLIENT, Level.VISIT)
        ? matching
        : ofChosenVisits(matching);
  }

  private String ofChosenVisits(String rows) throws SQLException {
    return "SELECT * FROM (%s) p SEMI JOIN (%s) v USING (visit_id)".formatted(rows, visits());
  }

  /** People have what their chosen visits add up to. Bots by behaviour stay, to mark their hits. */
  private String visitorDays(Reading reading) throws SQLException {
    String bots =
        "SELECT day, site, visitor_id, 0 AS pageviews, 0 AS visits, bot_rule, spam_host FROM (%s) d WHERE bot_rule IS NOT NULL"
            .formatted(scope.stored(VisitorDays.TABLE));
    return reading == Reading.HITS_ONLY
        ? bots
        : """
        SELECT day, site, visitor_id, sum(pageviews) AS pageviews, count(*) AS visits,
               NULL AS bot_rule, NULL AS spam_host
        FROM (%s) v GROUP BY day, site, visitor_id
        UNION ALL %s\
        """
            .formatted(visits(), bots);
  }

  /** Keeps the hits for their first reader, as more will follow. */
  void expectReadersOfHits() {
    readsOfHits = Math.max(readsOfHits, 1);
  }

  /** A second reader makes it worth keeping the hits, if they are few. */
  private String hits() throws SQLException {
    if (hits == null) {
      hits = hitsWhere(all(Level.CLIENT, Level.HIT) + " AND " + pageCondition(true));
      if (scope.selection.has(Level.VISIT, Level.SUBSET)) {
        String chosen =
            scope.selection.hasOnly(Level.VISIT, Level.SUBSET)
                ? visits()
                : where(scope.stored(Visits.TABLE), all(Level.VISIT, Level.SUBSET));
        hits = SAME_VISITOR.formatted(hits, chosen);
      }
    }
    if (++readsOfHits == 2) {
      String kept =
          scope.tables.keep(
              "SELECT %s FROM (%s) h LIMIT %s".formatted(HitColumns.COUNTED, hits, MOST_HITS_KEPT));
      scope.tables.run(
          "SELECT count(*) FROM (%s) h".formatted(kept),
          row -> hits = row.getLong(1) < MOST_HITS_KEPT ? kept : hits);
    }
    return requireNonNull(hits);
  }

  /** Stands in for the hits where only the hours that they fall in matter. */
  private String hours() throws SQLException {
    String others =
        Hits.TABLE.fields().stream()
            .filter(field -> !field.equals(Hits.SITE) && !field.equals(Hits.HOUR))
            .map(field -> "NULL::%s AS \"%s\"".formatted(field.type().sqlName(), field.name()))
            .collect(joining(", "));
    return "SELECT day, site, hour, %s FROM (%s) h"
        .formatted(others, scope.stored(Scope.statistic("stats_hourly").table()));
  }

  private String hitsWhere(String condition) throws SQLException {
    String query = scope.stored(Hits.TABLE);
    if (condition.contains("fired")) {
      query =
          """
          SELECT * FROM (%s) h LEFT JOIN (
            SELECT day, visitor_id, bot_rule AS fired, spam_host AS spammed
            FROM (%s) d WHERE bot_rule IS NOT NULL
          ) b USING (day, visitor_id)\
          """
              .formatted(query, scope.stored(VisitorDays.TABLE));
      return "SELECT * EXCLUDE (fired, spammed) FROM (%s) t WHERE %s".formatted(query, condition);
    }
    return where(query, condition);
  }

  private String widePageviewCondition() {
    return scope.selection.at(Level.CLIENT, Level.VISIT).filters().stream()
        .map(filter -> " AND " + filter.on("visit_" + filter.dimension(), scope))
        .collect(joining("", TRUE, ""));
  }

  private String all(Level... levels) throws SQLException {
    return all(scope.selection.at(levels).filters());
  }

  private String all(List<Filter> filters) throws SQLException {
    StringJoiner conditions = new StringJoiner(" AND ").add(TRUE);
    for (Filter filter : filters) {
      if (filter.by().level == Level.SUBSET) {
        conditions.add(Subsets.condition(filter, scope));
      } else if (filter.by() == Dimension.LINKED_FROM) {
        conditions.add("%s IN (%s)".formatted(filter.by().expression, referrersOf(filter)));
      } else {
        conditions.add(filter.on(filter.by().expression, scope));
      }
    }
    return conditions.toString();
  }

  /**
   * The statistic cuts referrers down to pages. With each in the place of a site, it tells which.
   */
  private String referrersOf(Filter page) throws SQLException {
    String failures = scope.tables.queryOf(Scope.statistic("stats_failures"));
    String ofChosenUrl =
        all(scope.selection.filters().stream().filter(one -> one.by() == Dimension.URL).toList());
    String hitsByReferrer =
        "SELECT * REPLACE (referrer AS site) FROM (%s) h".formatted(hitsWhere(ofChosenUrl));
    return scope
        .unfiltered()
        .expand(
            "SELECT site FROM (%s) f WHERE %s"
                .formatted(failures, page.on("referrer_host || referrer_path", scope)),
            Map.of("hits", hitsByReferrer));
  }

  /** A page view has but one page, so of several values of a dimension it needs any. */
  private String pageCondition(boolean onHits) {
    Map<Dimension, StringJoiner> alternatives = new EnumMap<>(Dimension.class);
    for (Filter filter : scope.selection.at(Level.PAGEVIEW).filters()) {
      alternatives
          .computeIfAbsent(filter.by(), any -> new StringJoiner(" OR ", " AND (", ")"))
          .add(filter.on(onHits ? filter.by().onHits() : filter.by().expression, scope));
    }
    return alternatives.values().stream()
        .map(StringJoiner::toString)
        .collect(joining("", TRUE, ""));
  }

  /** A visit needs a page view for each of these conditions: of several values, it needs all. */
  private List<String> neededPageviews() {
    List<Filter> filters = scope.selection.at(Level.PAGEVIEW).filters();
    String any = pageCondition(false);
    return filters.stream().map(Filter::by).distinct().count() == filters.size()
        ? filters.stream().limit(1).map(filter -> any).toList()
        : filters.stream()
            .map(filter -> any + " AND " + filter.on(filter.by().expression, scope))
            .toList();
  }

  private static String where(String query, String condition) {
    return "SELECT * FROM (%s) t WHERE %s".formatted(query, condition);
  }
}
