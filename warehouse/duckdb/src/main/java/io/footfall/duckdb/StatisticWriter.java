package io.footfall.duckdb;

import io.footfall.statistics.DayConditions;
import io.footfall.statistics.Statistic;
import io.footfall.store.Disk;
import io.footfall.store.TableFiles;
import io.footfall.table.Hits;
import io.footfall.table.Pageviews;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Has DuckDB write some days of a statistic to Parquet files. */
final class StatisticWriter {
  private static final List<Table> LARGE = List.of(Hits.TABLE, Pageviews.TABLE);

  /** The property by which a test has small days divided. */
  private static final String BYTES_AT_ONCE = "footfall.statistics.bytes";

  /** In large row groups paths recur often enough for a dictionary. */
  private static final String FILE_OPTIONS =
      "FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, WRITE_BLOOM_FILTER false,"
          + " ROW_GROUP_SIZE 500000, STRING_DICTIONARY_PAGE_SIZE_LIMIT 8000000";

  private final DuckDb database;
  private final TableFiles state;

  StatisticWriter(DuckDb database, TableFiles state) {
    this.database = database;
    this.state = state;
  }

  void write(
      Statistic statistic,
      Set<LocalDate> days,
      Set<LocalDate> shared,
      List<Table> inputs,
      Path output)
      throws IOException, SQLException {
    boolean isLarge = !statistic.monthly() && statistic.readsAny(LARGE);
    for (Set<LocalDate> some : isLarge ? divide(days) : List.of(days)) {
      // A query that is run again with more memory starts by emptying its folder.
      Path part = Files.createTempDirectory(output, "_part");
      writeAtOnce(statistic, some, shared, inputs, part);
      moveDays(part, output);
    }
  }

  private static void moveDays(Path part, Path output) throws IOException {
    for (Path day : Disk.visibleFiles(part)) {
      Path target = Files.createDirectories(output.resolve(part.relativize(day)));
      for (Path file : Disk.visibleFiles(day)) {
        Files.move(file, target.resolve("of" + part.getFileName() + "-" + file.getFileName()));
      }
    }
  }

  /** A few days at a time have fewer groups, which need less memory and are found more quickly. */
  private List<Set<LocalDate>> divide(Set<LocalDate> days) throws IOException {
    List<Set<LocalDate>> parts = new ArrayList<>();
    SortedSet<LocalDate> rest = new TreeSet<>(days);
    long bytes = 0;
    for (TableFiles.Slice slice : state.slices(Hits.TABLE, days::contains)) {
      if (bytes >= Long.getLong(BYTES_AT_ONCE, 24 << 20)) {
        Set<LocalDate> earlier = new TreeSet<>(rest.headSet(slice.day()));
        parts.add(earlier);
        rest.removeAll(earlier);
        bytes = 0;
      }
      bytes += Disk.sizeOf(slice.files());
    }
    parts.add(rest);
    return parts;
  }

  private void writeAtOnce(
      Statistic statistic,
      Set<LocalDate> days,
      Set<LocalDate> shared,
      List<Table> inputs,
      Path output)
      throws IOException, SQLException {
    database.attach(state, inputs, days::contains);
    String rows = statistic.select(days);
    if (!shared.isEmpty()) {
      rows =
          "SELECT * EXCLUDE (day), day::DATE AS %s, CASE WHEN %s THEN left(day::STRING, 7) ELSE day::STRING END AS day FROM (%s)"
              .formatted(TableFiles.SHARED_DAY, DayConditions.isOneOf("day::DATE", shared), rows);
    }
    database.execute(
        "COPY (%s) TO %s (%s, PARTITION_BY (day), OVERWRITE)"
            .formatted(rows, DuckDb.literal(output.toString()), FILE_OPTIONS));
  }
}
