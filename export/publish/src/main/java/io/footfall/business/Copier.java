package io.footfall.business;

import com.google.common.io.Closer;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.duckdb.DuckDb;
import io.footfall.export.Faults;
import io.footfall.export.MySql;
import io.footfall.export.SqoopProcess;
import io.footfall.settings.BusinessSettings;
import io.footfall.settings.HadoopSettings;
import io.footfall.settings.MySqlSettings;
import io.footfall.statistics.Copies.Copy;
import io.footfall.store.Transaction;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Copies the business tables from MySQL into a transaction. */
public final class Copier {
  private final BusinessSettings settings;
  private final HadoopSettings hadoop;
  private final Map<String, String> environment;
  private final Path logFolder;

  /** The log of a Sqoop job that fails stays in {@code logFolder}. */
  public Copier(
      BusinessSettings settings,
      HadoopSettings hadoop,
      Map<String, String> environment,
      Path logFolder) {
    this.settings = settings;
    this.hadoop = hadoop;
    this.environment = environment;
    this.logFolder = logFolder;
  }

  /** Replaces the tables that differ from their stored copies, and returns the copies of all. */
  public List<Copy> run(Transaction transaction, List<Copy> stored, Progress progress)
      throws IOException {
    progress.begin("Copy", Progress.UNKNOWN);
    Path folder = Files.createTempDirectory(transaction.localScratch(), "copy-");
    try (Closer closer = Closer.create();
        DuckDb duckDb = DuckDb.bounded(folder)) {
      List<Spool> spools = fetch(folder, closer);
      for (Spool spool : spools) {
        Copy copy = spool.copy();
        if (!stored.contains(copy)) {
          Path parquet = folder.resolve(copy.table().name() + ".parquet");
          spool.convert(duckDb, parquet);
          transaction.takeFiles(copy.table(), day -> true);
          Files.move(parquet, transaction.newFile(copy.table(), null));
        }
      }
      return spools.stream().map(Spool::copy).toList();
    } catch (SQLException e) {
      throw new FootfallException(
          "Cannot store the business tables; leave out the column or make room, as DuckDB reports: "
              + Printable.firstLine(e),
          e);
    }
  }

  private List<Spool> fetch(Path folder, Closer closer) throws IOException {
    List<SourceTable> tables = new ArrayList<>();
    List<Spool> spools = new ArrayList<>();
    try (MySql mySql = MySql.open(settings.database(), environment)) {
      mySql.connection().setReadOnly(true);
      for (BusinessSettings.Source source : settings.tables()) {
        SourceTable table = SourceTable.describe(mySql, source);
        tables.add(table);
        spools.add(closer.register(new Spool(table, folder)));
      }
      if (settings.database().method() == MySqlSettings.Method.JDBC) {
        mySql.query(Reading.query(tables, "TRUE"), row -> spool(RowLine.of(row), spools));
        return spools;
      }
    } catch (SQLException e) {
      throw Faults.explainCopy(settings.database(), e);
    }
    fetchBySqoop(tables, folder.resolve("sqoop.txt"), spools);
    return spools;
  }

  private void fetchBySqoop(List<SourceTable> tables, Path file, List<Spool> spools)
      throws IOException {
    try (SqoopProcess sqoop =
        new SqoopProcess(settings.database(), hadoop, environment, logFolder)) {
      sqoop.importRows(Reading.query(tables, "$CONDITIONS"), file);
    }
    try (BufferedReader lines = Files.newBufferedReader(file)) {
      lines.lines().forEach(line -> spool(line, spools));
    }
    Files.delete(file);
  }

  private static void spool(String line, List<Spool> spools) {
    try {
      spools.get(Integer.parseInt(line, 0, line.indexOf(RowLine.SEPARATOR), 10)).add(line);
    } catch (IOException e) {
      throw FootfallException.cannot("hold the business tables on the local disk", e);
    }
  }
}
