package io.footfall.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.export.Published;
import io.footfall.ledger.LedgerView;
import io.footfall.settings.MySqlSettings;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.SqlEngine;
import io.footfall.statistics.Statistic;
import io.footfall.store.DataFolder;
import io.footfall.store.Snapshot;
import io.footfall.store.TableFiles;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reconciles one committed state with itself, with Hive and with MySQL. It writes nothing. */
public final class Check {
  private final Path scratch;
  private final Progress progress;
  private final Findings findings = new Findings();
  private final List<Replica> replicas = new ArrayList<>();
  private final FileCheck files;
  private Snapshot state;

  public Check(Snapshot state, Path scratch, Progress progress) {
    this.state = state;
    this.scratch = scratch;
    this.progress = progress;
    this.files = new FileCheck(scratch, findings);
  }

  /** Call this first: it moves on to the folder's present state, which MySQL is not ahead of. */
  public void includeMySql(MySqlSettings settings, Map<String, String> environment) {
    progress.begin("MySQL", Progress.UNKNOWN);
    try (Published mySql = Published.open(settings, environment)) {
      state = new DataFolder(state.root()).snapshot();
      replicas.add(new MySqlCheck(mySql, state, findings));
    } catch (FootfallException e) {
      findings.failed(Layer.MYSQL, String.valueOf(e.getMessage()));
    }
  }

  public void includeHive(String database, Supplier<SqlEngine> connect) throws IOException {
    progress.begin("Hive", Progress.UNKNOWN);
    try (SqlEngine hive = connect.get()) {
      replicas.add(new HiveCheck(hive, database, state, tablesByDay(), findings));
    } catch (FootfallException e) {
      findings.failed(Layer.HIVE, String.valueOf(e.getMessage()));
    } catch (SQLException e) {
      findings.failed(
          Layer.HIVE,
          "Cannot count the rows on Hive (%s); mend the server, or register missing tables with footfall run."
              .formatted(e.getMessage()));
    }
  }

  public Findings run() throws IOException, SQLException {
    LedgerView ledger = files.ledger(state);
    LineCheck lines = ledger == null ? null : new LineCheck(ledger, findings);
    Set<YearMonth> months = months();
    progress.begin("Check", months.size());
    boolean whole = true;
    for (YearMonth month : months) {
      Set<LocalDate> dates =
          month.atDay(1).datesUntil(month.plusMonths(1).atDay(1)).collect(toSet());
      try (Days days = new Days(state, dates, scratch)) {
        whole &= checkMonth(days, lines);
      }
      progress.advance(1);
    }
    try (Days none = new Days(state, Set.of(), scratch)) {
      for (Table copied : Catalog.of(state).copies().tables()) {
        files.attach(none, copied);
      }
      whole &= files.attach(none, Rejects.TABLE);
      if (whole && lines != null) {
        lines.add(
            Rejects.TABLE, Rejects.SOURCE_ID, Rejects.LINE_NUMBER, none.slices(Rejects.TABLE));
        lines.finish();
      } else {
        findings.leftOut(Layer.LINES);
      }
    }
    if (!state.expiredDays().isEmpty()) {
      findings.note(
          "Days whose detail has expired: %s. Their totals were compared with each other and with visitor_days, but cannot be computed again."
              .formatted(Findings.number(state.expiredDays().size())));
    }
    return findings;
  }

  /** Says whether the month could be compared, which takes all of its files. */
  private boolean checkMonth(Days month, @Nullable LineCheck lines)
      throws IOException, SQLException {
    boolean sound = true;
    for (Table table : tablesByDay()) {
      sound &= files.attach(month, table);
    }
    if (!sound) {
      Balance.ALL.forEach(balance -> findings.leftOut(balance.layer()));
      replicas.forEach(replica -> findings.leftOut(replica.layer()));
      return false;
    }
    List<TableFiles.Slice> hits = month.slices(Hits.TABLE);
    if (lines != null) {
      lines.add(Hits.TABLE, Hits.SOURCE_ID, Hits.LINE_NUMBER, hits);
    }
    findings.compared(Layer.VISITORS, hits.size());
    findings.compared(Layer.VISITS, hits.size());
    Set<LocalDate> expired = Sets.intersection(month.dates(), state.expiredDays());
    for (Balance balance : Balance.ALL) {
      balance.check(month, expired, findings);
    }
    if (!expired.isEmpty()) {
      ExpiredTotals.check(month, expired, findings);
    }
    Catalog catalog = Catalog.of(state);
    Set<LocalDate> withDetail = Sets.difference(month.dates(), expired);
    for (Statistic statistic : catalog.statistics()) {
      if (statistic.isBuiltIn()) {
        recompute(statistic, month, catalog.readsExpiring(statistic) ? withDetail : month.dates());
      }
    }
    for (Replica replica : replicas) {
      replica.compare(month);
    }
    return true;
  }

  private void recompute(Statistic statistic, Days month, Set<LocalDate> compared)
      throws IOException, SQLException {
    Table table = statistic.table();
    String query = statistic.select(month.dates());
    Days.Fingerprint kept = month.fingerprint(table, "FROM \"" + table.name() + '"');
    findings.compared(Layer.STATISTICS, kept.rows());
    if (kept.equals(month.fingerprint(table, query))) {
      return;
    }
    Digests stored = month.digest(table);
    Digests computed = month.digest(table, query);
    stored
        .differences(computed, "as stored", "as computed again", compared)
        .forEach(line -> findings.differs(Layer.STATISTICS, line, Findings.RESTORE));
  }

  private Set<YearMonth> months() {
    Set<YearMonth> months = new TreeSet<>();
    for (Table table : tablesByDay()) {
      state
          .slices(table, day -> true)
          .forEach(slice -> months.add(YearMonth.from(requireNonNull(slice.day()))));
    }
    replicas.forEach(replica -> months.addAll(replica.months()));
    return months;
  }

  private List<Table> tablesByDay() {
    return Catalog.of(state).tables().stream().filter(Table::byDay).toList();
  }
}
