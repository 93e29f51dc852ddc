package io.footfall.figures;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.Statistic;
import io.footfall.statistics.Views;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import io.footfall.table.Table;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries in which each table's name stands for its selected rows alone. Under a filter, a
 * statistic's name stands for its own query over the filtered detail, so none is written twice.
 */
public final class Scope {
  /** What a query needs of the filtered detail. */
  enum Reading {
    ALL,
    /** No column of {@code stats_hourly} or {@code stats_daily} that counts hits. */
    VISITS_ONLY,
    /** Only such columns. */
    HITS_ONLY,
    /** Every page view of the chosen visits, even those that a filter on pages leaves out. */
    WHOLE_VISITS,
    /** All rows as if of one day, which makes far fewer groups. */
    UNDATED
  }

  private static final String FIRST_DAYS = "visitor_firsts";
  private static final Pattern TABLE_NAME = Pattern.compile("\\b(?:FROM|JOIN)\\s+([a-z_]+)");
  private static final Map<String, Table> DETAIL = Maps.uniqueIndex(Catalog.DETAIL, Table::name);
  private static final Map<String, Statistic> STATISTICS =
      Maps.uniqueIndex(
          Iterables.concat(Statistic.BUILT_IN, Views.ALL), statistic -> statistic.table().name());

  final Tables tables;
  final Selection selection;

  private final Map<String, String> worked = new HashMap<>();
  private final FilteredDetail detail = new FilteredDetail(this);

  /** Of one site or with null of all, and of some days or with null of all. */
  public Scope(Tables tables, @Nullable String site, @Nullable Period period) {
    this(tables, new Selection(site, period));
  }

  Scope(Tables tables, Selection selection) {
    this.tables = tables;
    this.selection = selection;
  }

  static Statistic statistic(String name) {
    return requireNonNull(STATISTICS.get(name));
  }

  /** The days that have a hit, in order. */
  public List<LocalDate> days() throws SQLException {
    return query(
        "SELECT DISTINCT day FROM stats_daily ORDER BY day",
        row -> row.getObject(1, LocalDate.class));
  }

  /** The sites that have a hit, in order. */
  public List<String> sites() throws SQLException {
    return query("SELECT DISTINCT site FROM stats_daily ORDER BY site", row -> row.getString(1));
  }

  /** What stands for a value in a query of this scope. The value itself never becomes SQL. */
  public String bind(Object value) {
    return tables.bind(value);
  }

  /** The query must name each table after FROM or JOIN, in capitals. */
  public <T> List<T> query(String sql, Tables.RowReader<T> reader) throws SQLException {
    List<T> results = new ArrayList<>();
    read(sql, row -> results.add(reader.read(row)));
    return results;
  }

  void read(String sql, Tables.RowHandler handler) throws SQLException {
    read(Reading.ALL, sql, handler);
  }

  void read(Reading reading, String sql, Tables.RowHandler handler) throws SQLException {
    tables.run(expand(reading, sql, Map.of()), handler);
  }

  /** A query with its WITH clauses, which can stand within one of any other scope. */
  String expand(String sql) throws SQLException {
    return expand(sql, Map.of());
  }

  /** With other queries given in the place of some tables. */
  String expand(String sql, Map<String, String> given) throws SQLException {
    return expand(Reading.ALL, sql, given);
  }

  private String expand(Reading reading, String sql, Map<String, String> given)
      throws SQLException {
    String obstacle = obstacle();
    if (obstacle != null) {
      throw new Unavailable(obstacle);
    }
    Map<String, String> clauses = new LinkedHashMap<>();
    define(sql, reading, given, clauses);
    // DuckDB would work out all columns of a clause that is read twice, and keep them.
    String hint = tables.snapshot() == null ? "" : "NOT MATERIALIZED ";
    // Where WITH clauses are nested, MariaDB takes the outer of two that have one name.
    String suffix = tables.snapshot() == null ? "_" + tables.nextNumber() : "";
    StringJoiner with = new StringJoiner(",\n", "WITH ", "\n");
    clauses.forEach(
        (name, query) -> with.add("%s%s AS %s(%s\n)".formatted(name, suffix, hint, query)));
    return TABLE_NAME
        .matcher(with + sql)
        .replaceAll(found -> clauses.containsKey(found.group(1)) ? "$0" + suffix : "$0");
  }

  /** Adds a WITH clause for each table that a query names, after those that it reads itself. */
  private void define(
      String sql, Reading reading, Map<String, String> given, Map<String, String> clauses)
      throws SQLException {
    for (String name : tablesIn(sql)) {
      Statistic statistic = STATISTICS.get(name);
      if (clauses.containsKey(name) || (statistic == null && !DETAIL.containsKey(name))) {
        continue;
      }
      String query =
          given.containsKey(name) ? given.get(name) : ready(name, reading, given.isEmpty());
      if (query == null) {
        query = tables.queryOf(requireNonNull(statistic));
        define(query, reading, given, clauses);
      }
      clauses.put(name, query);
    }
  }

  /** A query for a table that names no other. Null if its statistic has to be worked out. */
  private @Nullable String ready(String name, Reading reading, boolean asStored)
      throws SQLException {
    Statistic statistic = STATISTICS.get(name);
    if (statistic == null) {
      Table table = requireNonNull(DETAIL.get(name));
      return selection.needsDetail() ? detail.query(table, reading) : stored(table);
    }
    String kept = tables.keptView(statistic);
    if (name.equals(FIRST_DAYS)) {
      // Whether a visitor is new depends on neither the period nor a filter.
      return kept == null
          ? new Scope(tables, selection.site(), null).expand(statistic.query())
          : "SELECT * FROM " + kept;
    }
    if (statistic.mode() == Statistic.Mode.VIEW) {
      return kept != null && asStored && !selection.needsDetail() ? selected(kept) : null;
    }
    if (!selection.needsDetail()) {
      return stored(statistic.table());
    }
    return reading == Reading.ALL ? workedOut(statistic) : null;
  }

  /**
   * A filtered statistic for the top tables, of which several may read it. They add up its days,
   * and so have no use for its visitors.
   */
  private String workedOut(Statistic statistic) throws SQLException {
    String name = statistic.table().name();
    if (!worked.containsKey(name)) {
      String query = tables.queryOf(statistic);
      String columns =
          statistic.table().fields().stream()
              .map(Field::name)
              .filter(column -> !column.equals("visitors"))
              .collect(joining(", "));
      boolean ofVisits = Set.of("visits", "pageviews").containsAll(tablesIn(query));
      worked.put(
          name,
          tables.keep(
              expand(
                  ofVisits ? Reading.UNDATED : Reading.ALL,
                  "SELECT day, %s FROM (%s) s".formatted(columns, query),
                  Map.of())));
    }
    return requireNonNull(worked.get(name));
  }

  static List<String> tablesIn(String sql) {
    return TABLE_NAME.matcher(sql).results().map(found -> found.group(1)).toList();
  }

  void expectReadersOfHits() {
    detail.expectReadersOfHits();
  }

  /** The same site and days with no filter. */
  Scope unfiltered() {
    return new Scope(tables, selection.site(), selection.period());
  }

  Scope and(Filter filter) {
    List<Filter> filters = Stream.concat(selection.filters().stream(), Stream.of(filter)).toList();
    return filters.size() > Selection.MOST_FILTERS
        ? this
        : new Scope(tables, new Selection(selection.site(), selection.period(), filters));
  }

  /** The FROM clause for rows with the {@code day} and {@code visitor_id} of those who visited. */
  String people() {
    return selection.needsDetail() ? "FROM visits" : "FROM visitor_days WHERE pageviews > 0";
  }

  /** The query for a table's rows of the selected site and days, before other filters. */
  String stored(Table table) throws SQLException {
    if (!tables.has(table)) {
      throw new Unavailable(
          "This needs the table %s, which MySQL does not hold; read the warehouse instead."
              .formatted(table.name()));
    }
    String relation = tables.relation(table, selection.period());
    return table.byDay() ? selected(relation) : "SELECT * FROM " + relation + " t";
  }

  String selected(String relation) {
    StringJoiner conditions = new StringJoiner(" AND ").add("TRUE");
    Period period = selection.period();
    if (period != null) {
      conditions.add("day " + period.between());
    }
    if (selection.site() != null) {
      conditions.add("site = " + bind(selection.site()));
    }
    for (Filter filter : selection.at(Dimension.Level.DAY).filters()) {
      conditions.add(filter.on(filter.by().expression, this));
    }
    return "SELECT * FROM %s t WHERE %s".formatted(relation, conditions);
  }

  /** Why the filters cannot be applied to all of the selected days, if they cannot. */
  @Nullable String obstacle() {
    if (!selection.needsDetail()) {
      return null;
    }
    if (!tables.has(Hits.TABLE)) {
      return "Cannot filter these figures: that needs single page views and hits, which MySQL does"
          + " not hold; remove the filter, or read the warehouse.";
    }
    LocalDate expired = lastExpiredDay();
    return expired == null
        ? null
        : "Cannot filter these figures: the detail up to %s has expired; remove the filter, or choose later days."
            .formatted(expired);
  }

  /** A sentence, if a table lacks some of the selected days. */
  @Nullable String gapIn(String table) {
    Statistic statistic = STATISTICS.get(table);
    LocalDate expired = lastExpiredDay();
    return expired == null || (statistic != null && !statistic.expires())
        ? null
        : "This leaves out the days up to %s, whose detail has expired.".formatted(expired);
  }

  private @Nullable LocalDate lastExpiredDay() {
    Period period = selection.period();
    return tables.expiredDays().descendingSet().stream()
        .filter(day -> period == null || period.contains(day))
        .findFirst()
        .orElse(null);
  }
}
