package io.footfall.duckdb;

import com.google.common.io.MoreFiles;
import io.footfall.Progress;
import io.footfall.Recipe;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.Statistic;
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

/** Brings every statistic up to date with the detail tables, on DuckDB. */
public final class StatisticsStep {
  private final Transaction transaction;

  public StatisticsStep(Transaction transaction) {
    this.transaction = transaction;
  }

  public void run(Progress progress) throws IOException, SQLException {
    Map<Statistic, Set<LocalDate>> outstanding = new LinkedHashMap<>();
    for (Statistic statistic : Statistic.BUILT_IN) {
      Set<LocalDate> stale =
          transaction.takeStale(statistic.table(), recipe(statistic), statistic::partitionOf);
      if (!stale.isEmpty()) {
        outstanding.put(statistic, statistic.daysOf(stale));
      }
    }
    if (outstanding.isEmpty()) {
      return;
    }
    progress.begin("Statistics", outstanding.size());
    try (DuckDb database = DuckDb.bounded(transaction.scratch())) {
      for (Map.Entry<Statistic, Set<LocalDate>> work : outstanding.entrySet()) {
        compute(database, work.getKey(), work.getValue());
        progress.advance(1);
      }
    }
  }

  /** The statistic's own definition, and the recipes of the tables that it reads. */
  private String recipe(Statistic statistic) {
    return Recipe.of(
        statistic.select(List.of()),
        Catalog.namedIn(statistic.query()).stream().map(transaction::recipe).toList());
  }

  private void compute(DuckDb database, Statistic statistic, Set<LocalDate> days)
      throws IOException, SQLException {
    Path output = transaction.scratch().resolve(statistic.table().name());
    database.attach(transaction, Catalog.namedIn(statistic.query()), days::contains);
    database.execute(
        "COPY (%s) TO %s (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, PARTITION_BY (day))"
            .formatted(statistic.select(days), DuckDb.literal(output.toString())));
    for (LocalDate day : days) {
      Path folder = output.resolve("day=" + day);
      if (Files.exists(folder)) {
        for (Path file : MoreFiles.listFiles(folder)) {
          Files.move(file, transaction.newFile(statistic.table(), day));
        }
      }
    }
  }
}
