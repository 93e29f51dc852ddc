package io.footfall.statistics;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.Recipe;
import io.footfall.store.Disk;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Brings every statistic up to date with the detail tables, on either engine. */
public final class StatisticsStep {
  private final Transaction transaction;
  private final Catalog catalog;

  public StatisticsStep(Transaction transaction, Catalog catalog) {
    this.transaction = transaction;
    this.catalog = catalog;
  }

  public void run(SqlEngine engine, Progress progress) throws IOException, SQLException {
    transaction.keepOnly(catalog.tables());
    Map<Statistic, Set<LocalDate>> outstanding = new LinkedHashMap<>();
    for (Statistic statistic : catalog.statistics()) {
      Set<LocalDate> stale =
          transaction.takeStale(statistic.table(), recipe(statistic), statistic::partitionOf);
      if (!stale.isEmpty()) {
        outstanding.put(statistic, stale);
      }
    }
    progress.begin("Statistics", outstanding.size());
    for (Map.Entry<Statistic, Set<LocalDate>> work : outstanding.entrySet()) {
      compute(engine, work.getKey(), work.getValue());
      progress.advance(1);
    }
  }

  /** The statistic's own definition, and the recipes of the tables that it reads. */
  private String recipe(Statistic statistic) {
    return Recipe.of(
        statistic.monthly(),
        statistic.select(List.of()),
        catalog.inputsOf(statistic).stream().map(transaction::recipe).toList());
  }

  private void compute(SqlEngine engine, Statistic statistic, Set<LocalDate> partitions)
      throws IOException, SQLException {
    Path output;
    try {
      output =
          engine.compute(
              statistic, statistic.daysOf(partitions), catalog.inputsOf(statistic), transaction);
    } catch (SQLException e) {
      if (Statistic.BUILT_IN.contains(statistic)) {
        throw e;
      }
      throw new FootfallException(
          "Cannot compute %s.hql on %s; mend the file: %s"
              .formatted(statistic.table().name(), engine.name(), e.getMessage()),
          e);
    }
    for (Path folder : Files.exists(output) ? Disk.visibleFiles(output) : List.<Path>of()) {
      String name = folder.getFileName().toString();
      LocalDate day =
          partitions.stream()
              .filter(partition -> name.equals("day=" + partition))
              .findAny()
              .orElseThrow(() -> strayDay(statistic, name));
      transaction.adopt(statistic.table(), day, folder);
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
