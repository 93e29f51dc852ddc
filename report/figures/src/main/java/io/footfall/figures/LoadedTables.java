package io.footfall.figures;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.footfall.duckdb.DuckDb;
import io.footfall.history.History;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.DayConditions;
import io.footfall.statistics.Statistic;
import io.footfall.store.Disk;
import io.footfall.store.Snapshot;
import io.footfall.table.FieldType;
import io.footfall.table.Hits;
import io.footfall.table.Pageviews;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import io.footfall.table.Visits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the statistics and of the latest detail in a scratch DuckDB file. There a query opens
 * no files, and a page view has its visit's dimensions beside it. One thread keeps it up with the
 * commits, day by day.
 */
final class LoadedTables implements AutoCloseable {
  private static final List<Table> LASTING =
      Stream.concat(
              Statistic.BUILT_IN.stream().filter(one -> !one.monthly()).map(Statistic::table),
              Stream.of(VisitorDays.TABLE))
          .toList();
  private static final List<Table> DETAIL = List.of(Visits.TABLE, Pageviews.TABLE, Hits.TABLE);

  /** The views that read every day, each after those that it reads. */
  static final List<Statistic> VIEWS =
      Stream.of("calendar_days", "visitor_firsts", "stats_new_visitors", "stats_cohorts")
          .map(Scope::statistic)
          .toList();

  /** Keeps the join of page views small, and the rows of a day together, so that scans skip. */
  private static final int DAYS_AT_ONCE = 8;

  private final DuckDb database;
  private final Connection connection;
  private final Path folder;
  private final long mostHits;
  private final ExecutorService loader =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("footfall-load").build());
  private final Map<Table, Map<LocalDate, String>> stamps = new HashMap<>();
  private List<Object> destroyed = List.of();

  /** The last day whose detail is left to the files; null for none. */
  private volatile @Nullable LocalDate lastLeftOut;

  private volatile @Nullable Snapshot wanted;
  private volatile @Nullable Future<?> loading;
  private @Nullable Snapshot complete;
  private int readers;

  LoadedTables(DuckDb database, Connection connection, Path scratch, long mostHits)
      throws IOException {
    this.database = database;
    this.connection = connection;
    this.mostHits = mostHits;
    folder = Files.createTempDirectory(scratch, "footfall-tables-");
  }

  static String name(Table table) {
    return "loaded." + table.name();
  }

  /** Starts to bring the copy to a state. Should that fail, readers go on with the files. */
  synchronized void follow(Snapshot state) {
    wanted = state;
    complete = null;
    loading =
        loader.submit(
            () -> {
              load(state);
              return null;
            });
  }

  /** Whether the copy is of a state. If so, it stays so until {@link #release}. */
  synchronized boolean hold(Snapshot state) {
    boolean isOfState = state.equals(complete);
    readers += isOfState ? 1 : 0;
    return isOfState;
  }

  /** For one who holds the copy: whether it has these days of a table, or with null all. */
  boolean has(Table table, @Nullable Period days) {
    LocalDate gap = lastLeftOut;
    return LASTING.contains(table)
        || (DETAIL.contains(table) && (gap == null || (days != null && days.first().isAfter(gap))));
  }

  synchronized void release() {
    readers--;
    notifyAll();
  }

  void await() throws SQLException {
    try {
      Uninterruptibles.getUninterruptibly(requireNonNull(loading));
    } catch (ExecutionException e) {
      throw new SQLException(e.getCause());
    }
  }

  private void load(Snapshot state) throws IOException, SQLException, InterruptedException {
    synchronized (this) {
      while (readers > 0 && state.equals(wanted)) {
        wait();
      }
    }
    if (!state.equals(wanted)) {
      return;
    }
    database.dropCopiesOutside(state, Catalog.of(state).tables());
    List<Object> gone = destroyedIn(state);
    if (!gone.equals(destroyed)) {
      startNewFile();
      destroyed = gone;
    }
    for (Table table : LASTING) {
      copyChangedDays(state, table);
    }
    lastLeftOut = lastDayThatDoesNotFit();
    for (Table table : DETAIL) {
      copyChangedDays(state, table);
    }
    if (!state.equals(wanted)) {
      return;
    }
    for (Statistic view : VIEWS) {
      execute("CREATE OR REPLACE TABLE %s AS %s".formatted(name(view.table()), view.selectAll()));
    }
    execute("CHECKPOINT");
    synchronized (this) {
      complete = state.equals(wanted) ? state : null;
    }
  }

  private @Nullable LocalDate lastDayThatDoesNotFit() throws SQLException {
    String sql =
        "SELECT max(day) FROM (SELECT day, sum(hits) OVER (ORDER BY day DESC) AS since FROM"
            + " stats_daily) WHERE since > "
            + mostHits;
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      row.next();
      return row.getObject(1, LocalDate.class);
    }
  }

  /** Changes whenever data is destroyed on purpose. */
  private static List<Object> destroyedIn(Snapshot state) throws IOException {
    return List.of(
        state.id(),
        new History(state).erased().size(),
        state.settings().parse().privacy().maskIp(),
        state.expiredDays());
  }

  /** A file keeps the bytes of deleted rows, which it must not where they were destroyed. */
  private void startNewFile() throws IOException, SQLException {
    execute("USE memory; DETACH DATABASE IF EXISTS loaded");
    stamps.clear();
    Path files = folder.resolve("files");
    Disk.deleteTree(files);
    Path file = Files.createDirectory(files).resolve("tables.duckdb");
    execute("ATTACH %s AS loaded; USE loaded".formatted(DuckDb.literal(file.toString())));
  }

  private void copyChangedDays(Snapshot state, Table table) throws IOException, SQLException {
    if (!stamps.containsKey(table)) {
      execute("CREATE TABLE %s AS %s".formatted(name(table), rows(state, table, List.of())));
    }
    Map<LocalDate, String> held = stamps.computeIfAbsent(table, any -> new HashMap<>());
    Map<LocalDate, String> current = stampsOf(state, table);
    current.keySet().removeIf(day -> !has(table, Period.range(day, day)));
    List<LocalDate> changed =
        Sets.union(held.keySet(), current.keySet()).stream()
            .filter(day -> !Objects.equals(held.get(day), current.get(day)))
            .sorted()
            .toList();
    for (List<LocalDate> days : Lists.partition(changed, DAYS_AT_ONCE)) {
      if (!state.equals(wanted)) {
        return;
      }
      days.forEach(day -> held.put(day, "half copied"));
      execute("DELETE FROM %s WHERE %s".formatted(name(table), DayConditions.isOneOf("day", days)));
      List<LocalDate> present = days.stream().filter(current::containsKey).toList();
      execute("INSERT INTO %s %s".formatted(name(table), rows(state, table, present)));
      days.forEach(day -> held.compute(day, (same, old) -> current.get(day)));
    }
  }

  private static Map<LocalDate, String> stampsOf(Snapshot state, Table table) {
    Map<LocalDate, String> found =
        table.equals(Pageviews.TABLE) ? stampsOf(state, Visits.TABLE) : new HashMap<>();
    state
        .slices(table, day -> true)
        .forEach(slice -> found.merge(requireNonNull(slice.day()), slice.stamp(), String::concat));
    return found;
  }

  private String rows(Snapshot state, Table table, List<LocalDate> days) throws IOException {
    String rows =
        "SELECT %s FROM (%s) t WHERE %s"
            .formatted(
                table.equals(Hits.TABLE) ? HitColumns.READ : "*",
                database.query(state, table, days::contains),
                DayConditions.isOneOf("day", days));
    if (!DETAIL.contains(table)) {
      // Rows are summed by their texts, which is twice as fast if equal ones lie together.
      return table.fields().stream()
          .filter(field -> field.type() == FieldType.TEXT)
          .map(field -> '"' + field.name() + '"')
          .collect(joining(", ", rows + " ORDER BY ", ""));
    }
    if (!table.equals(Pageviews.TABLE)) {
      return rows;
    }
    String dimensions =
        Stream.of(Dimension.values())
            .filter(
                one -> one.level == Dimension.Level.CLIENT || one.level == Dimension.Level.VISIT)
            .map(one -> one.expression + " AS visit_" + one.id())
            .collect(joining(", "));
    return "SELECT * FROM (%s) p JOIN (SELECT visit_id, %s FROM (%s) v) d USING (visit_id)"
        .formatted(rows, dimensions, rows(state, Visits.TABLE, days));
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    synchronized (this) {
      wanted = null;
      notifyAll();
    }
    loader.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(loader);
    try (connection) {
      execute("USE memory; DETACH DATABASE IF EXISTS loaded");
    } finally {
      Disk.deleteTree(folder);
    }
  }
}
