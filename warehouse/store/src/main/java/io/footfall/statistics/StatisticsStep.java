package io.footfall.statistics;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Sets;
import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.Recipe;
import io.footfall.Workers;
import io.footfall.store.Disk;
import io.footfall.store.TableFiles.Slice;
import io.footfall.store.Transaction;
import io.footfall.table.Events;
import io.footfall.table.Hits;
import io.footfall.table.Pageviews;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;

/** Brings every statistic up to date with the detail tables, on either engine. */
public final class StatisticsStep {
  private final Transaction transaction;
  private final Catalog catalog;

  public StatisticsStep(Transaction transaction, Catalog catalog) {
    this.transaction = transaction;
    this.catalog = catalog;
  }

  private record Work(
      Statistic statistic, List<Table> inputs, Set<LocalDate> stale, Layout layout) {
    /** Long queries go first, so that the lanes end together, and those that must wait go last. */
    int turn() {
      if (!Catalog.DETAIL.containsAll(inputs)) {
        return 3;
      }
      Set<String> read = statistic.namesRead();
      return read.contains(Hits.TABLE.name()) ? 0 : read.contains(Pageviews.TABLE.name()) ? 1 : 2;
    }
  }

  /** Carries the failure of a query out of a worker. */
  private static final class QueryFailure extends IOException {
    final SQLException failure;

    QueryFailure(SQLException failure) {
      this.failure = failure;
    }
  }

  public void run(SqlEngine engine, Progress progress) throws IOException, SQLException {
    transaction.keepOnly(catalog.tables());
    catalog.copies().record(transaction);
    List<Slice> visitors = transaction.slices(VisitorDays.TABLE, day -> true);
    LocalDate lastDay =
        engine.sharesFiles() && !visitors.isEmpty()
            ? visitors.get(visitors.size() - 1).day()
            : null;
    ListMultimap<Integer, Work> byTurn = MultimapBuilder.treeKeys().arrayListValues().build();
    for (Statistic statistic : catalog.statistics()) {
      Table table = statistic.table();
      List<Table> inputs = catalog.inputsOf(statistic);
      Set<LocalDate> stale =
          transaction.takeStale(table, recipe(statistic, inputs), statistic::partitionOf);
      Layout layout =
          Layout.plan(
              transaction.slices(table, day -> true),
              transaction.stranded(table),
              stale,
              // The days of one that expires are deleted one by one.
              statistic.monthly() || statistic.expires() ? null : lastDay);
      if (!stale.isEmpty() || !layout.moved().isEmpty()) {
        Work work = new Work(statistic, inputs, stale, layout);
        byTurn.put(work.turn(), work);
      }
    }
    runInOrder(engine, byTurn.values(), progress);
  }

  private void runInOrder(SqlEngine engine, Collection<Work> outstanding, Progress progress)
      throws IOException, SQLException {
    progress.begin("Statistics", outstanding.size());
    try (Workers workers = new Workers(engine.lanes(), 0)) {
      Map<Table, CountDownLatch> started = new HashMap<>();
      for (Work work : outstanding) {
        for (Table input : work.inputs()) {
          workers.await(started.getOrDefault(input, new CountDownLatch(0)));
        }
        started.put(work.statistic().table(), workers.submit(() -> run(engine, work, progress)));
      }
      workers.awaitAll();
    } catch (QueryFailure e) {
      throw e.failure;
    }
  }

  private void run(SqlEngine engine, Work work, Progress progress) throws IOException {
    try {
      move(engine, work.statistic(), work.layout());
      if (!work.stale().isEmpty()
          && work.statistic().mode() == Statistic.Mode.STORED
          && !lacksEvents(work)) {
        compute(engine, work, progress);
      }
    } catch (SQLException e) {
      throw new QueryFailure(e);
    }
    progress.advance(1);
  }

  /** Spares those who have no page tag a query in each run. */
  private boolean lacksEvents(Work work) {
    return work.statistic().table().name().equals("stats_events")
        && transaction.files(Events.TABLE, work.stale()::contains).isEmpty();
  }

  /** Gives files of their own to the days that shared some with a day that was since replaced. */
  public void moveStranded(SqlEngine engine, Statistic statistic) throws IOException, SQLException {
    move(engine, statistic, new Layout(transaction.stranded(statistic.table()), Set.of()));
  }

  /** The statistic's own definition, and the recipes and the copies that it reads. */
  private String recipe(Statistic statistic, List<Table> inputs) {
    return Recipe.of(
        statistic.monthly(),
        statistic.select(List.of()),
        inputs.stream().map(transaction::recipe).toList(),
        catalog.copies().readBy(statistic).stream().map(Copies.Copy::digest).toList());
  }

  private void move(SqlEngine engine, Statistic statistic, Layout layout)
      throws IOException, SQLException {
    Table table = statistic.table();
    Set<LocalDate> moved = layout.moved();
    Path copied =
        moved.isEmpty()
            ? null
            : engine.compute(statistic.copy(), moved, layout.shared(), List.of(table), transaction);
    moved.forEach(day -> transaction.takeForMerging(table, day));
    transaction.share(table, layout.shared());
    if (copied != null) {
      adopt(statistic, copied, moved, layout.shared());
    }
  }

  private void compute(SqlEngine engine, Work work, Progress progress)
      throws IOException, SQLException {
    Statistic statistic = work.statistic();
    if (catalog.copies().lacksAnyOf(statistic)) {
      tellOfWait(statistic, progress);
      return;
    }
    Set<LocalDate> shared = Sets.intersection(work.stale(), work.layout().shared());
    Path output;
    try {
      output =
          engine.compute(
              statistic, statistic.daysOf(work.stale()), shared, work.inputs(), transaction);
    } catch (SQLException e) {
      if (statistic.isBuiltIn()) {
        throw e;
      }
      // It may name a column that the settings have gained since the last copy.
      if (!catalog.copies().awaitedBy(statistic).isEmpty()) {
        tellOfWait(statistic, progress);
        return;
      }
      throw new FootfallException(
          "Cannot compute %s.hql on %s; mend the file: %s"
              .formatted(statistic.table().name(), engine.name(), e.getMessage()),
          e);
    }
    adopt(statistic, output, work.stale(), shared);
  }

  /** It must not hold back the logs. The copy will change its recipe, so it is computed then. */
  private void tellOfWait(Statistic statistic, Progress progress) {
    progress.notice(
        "%s.hql waits for the next copy of %s."
            .formatted(
                statistic.table().name(),
                String.join(", ", catalog.copies().awaitedBy(statistic))));
  }

  private void adopt(Statistic statistic, Path output, Set<LocalDate> days, Set<LocalDate> shared)
      throws IOException {
    Map<String, LocalDate> dayOfFolder = new HashMap<>();
    days.forEach(
        day -> dayOfFolder.put("day=" + (shared.contains(day) ? YearMonth.from(day) : day), day));
    for (Path folder : Files.exists(output) ? Disk.visibleFiles(output) : List.<Path>of()) {
      String name = folder.getFileName().toString();
      LocalDate day = dayOfFolder.get(name);
      if (day == null) {
        throw strayDay(statistic, name);
      } else if (shared.contains(day)) {
        transaction.adoptShared(statistic.table(), YearMonth.from(day), folder);
      } else {
        transaction.adopt(statistic.table(), day, folder);
      }
    }
  }

  private static FootfallException strayDay(Statistic statistic, String folder) {
    return new FootfallException(
        "Cannot compute %s.hql: it gives rows for %s, which it was not asked for; keep each row on the %s that it came from."
            .formatted(
                statistic.table().name(),
                folder,
                statistic.monthly() ? "first day of the month" : "day"));
  }
}
