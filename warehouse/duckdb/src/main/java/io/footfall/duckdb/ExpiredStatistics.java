package io.footfall.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.footfall.history.Mentions;
import io.footfall.parquet.BatchReader;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.Statistic;
import io.footfall.statistics.StatisticsStep;
import io.footfall.store.Transaction;
import io.footfall.table.FieldType;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Deletes rows from the statistics of expired days, which cannot be computed again. */
public final class ExpiredStatistics {
  private final Transaction transaction;
  private final DuckDb database;

  private ExpiredStatistics(Transaction transaction, DuckDb database) {
    this.transaction = transaction;
    this.database = database;
  }

  /** No statistic may be stale, since one that is written here counts as up to date. */
  public static void erase(Mentions clients, Transaction transaction)
      throws IOException, SQLException {
    try (DuckDb database = DuckDb.bounded(transaction.localScratch())) {
      ExpiredStatistics statistics = new ExpiredStatistics(transaction, database);
      Catalog catalog = new Catalog(transaction.ownStatistics());
      for (Statistic statistic : catalog.statistics()) {
        statistics.erase(clients, statistic);
        new StatisticsStep(transaction, catalog).moveStranded(database, statistic);
      }
    }
  }

  private void erase(Mentions clients, Statistic statistic) throws IOException, SQLException {
    Table table = statistic.table();
    Set<LocalDate> expired = new HashSet<>();
    transaction.expiredDays().forEach(day -> expired.add(statistic.partitionOf(day)));
    // A site may be named by an address too, and its rows are everybody's totals.
    String texts =
        table.fields().stream()
            .filter(field -> field.type() == FieldType.TEXT && !field.name().equals("site"))
            .map(field -> '"' + field.name() + '"')
            .collect(joining(", "));
    if (texts.isEmpty()) {
      return;
    }
    database.attach(transaction, List.of(table), expired::contains);
    Map<LocalDate, Set<String>> found = new TreeMap<>();
    try (Statement statement = database.connection().createStatement();
        ResultSet values =
            statement.executeQuery(
                "SELECT text, string_agg(DISTINCT day::STRING, ' ') FROM (SELECT day, unnest([%s]) AS text FROM \"%s\") WHERE text IS NOT NULL GROUP BY text"
                    .formatted(texts, table.name()))) {
      while (values.next()) {
        String text = values.getString(1);
        if (clients.areIn(text)) {
          for (String day : Splitter.on(' ').split(values.getString(2))) {
            found
                .computeIfAbsent(LocalDate.parse(day), any -> new HashSet<>())
                .add(
                    "decode(unhex('%s'))"
                        .formatted(HexFormat.of().formatHex(text.getBytes(UTF_8))));
          }
        }
      }
    }
    for (Map.Entry<LocalDate, Set<String>> day : found.entrySet()) {
      keep(
          table,
          day.getKey(),
          "NOT list_has_any([%s], [%s])".formatted(texts, String.join(", ", day.getValue())));
    }
  }

  private void keep(Table table, LocalDate day, String condition) throws IOException, SQLException {
    Path file = transaction.localScratch().resolve("kept.parquet");
    database.execute(
        "COPY (SELECT * EXCLUDE (day) FROM \"%s\" WHERE day = '%s' AND %s) TO %s (FORMAT parquet, COMPRESSION zstd)"
            .formatted(table.name(), day, condition, DuckDb.literal(file.toString())));
    transaction.takeFiles(table, day::equals);
    if (BatchReader.countRows(file) > 0) {
      Files.move(file, transaction.newFile(table, day));
    }
  }
}
