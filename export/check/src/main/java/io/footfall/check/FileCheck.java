package io.footfall.check;

import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.ledger.LedgerView;
import io.footfall.store.Snapshot;
import io.footfall.store.TableFiles;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the files that a state names, and reads every value in them. */
final class FileCheck {

  private final Path scratch;
  private final Findings findings;

  FileCheck(Path scratch, Findings findings) {
    this.scratch = scratch;
    this.findings = findings;
  }

  /** The ledger, or null if it cannot be read. */
  @Nullable LedgerView ledger(Snapshot state) throws IOException {
    Path file = state.ledger();
    if (file != null && !isThere(file)) {
      return null;
    }
    LedgerView ledger;
    try {
      ledger = LedgerView.of(state);
    } catch (IOException | FootfallException e) {
      findings.differs(Layer.FILES, file + " is damaged", Findings.RESTORE);
      return null;
    }
    for (Map.Entry<Path, Long> marks : ledger.markFiles().entrySet()) {
      if (isThere(marks.getKey()) && Files.size(marks.getKey()) < marks.getValue()) {
        findings.differs(Layer.FILES, marks.getKey() + " is cut short", Findings.RESTORE);
      }
    }
    return ledger;
  }

  /** Attaches a table, and says whether all of its files are sound. */
  boolean attach(Days days, Table table) throws IOException, SQLException {
    List<TableFiles.Slice> present = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    boolean complete = true;
    for (TableFiles.Slice slice : days.slices(table)) {
      for (Path file : slice.files()) {
        if (!seen.add(file)) {
          continue;
        }
        if (isThere(file)) {
          present.add(slice.withFiles(List.of(file)));
        } else {
          complete = false;
        }
      }
    }
    try {
      if (complete) {
        readWhole(days, table);
        return true;
      }
    } catch (SQLException | IOException e) {
      if (nameDamaged(table, present)) {
        return false;
      }
      throw e;
    }
    nameDamaged(table, present);
    return false;
  }

  private boolean nameDamaged(Table table, List<TableFiles.Slice> files) {
    boolean any = false;
    for (TableFiles.Slice file : files) {
      try (Days alone = new Days((anyTable, anyDay) -> List.of(file), Set.of(), scratch)) {
        readWhole(alone, table);
      } catch (SQLException | IOException e) {
        any = true;
        findings.differs(
            Layer.FILES,
            "%s is damaged (%s)".formatted(file.files().get(0), Printable.firstLine(e)),
            Findings.RESTORE);
      }
    }
    return any;
  }

  private static void readWhole(Days days, Table table) throws IOException, SQLException {
    days.attach(table);
    days.query("SELECT max(hash(COLUMNS(*))) FROM \"%s\"".formatted(table.name()), row -> {});
  }

  private boolean isThere(Path file) {
    findings.compared(Layer.FILES, 1);
    boolean missing = Files.notExists(file);
    if (missing) {
      findings.differs(Layer.FILES, file + " is missing", Findings.RESTORE);
    }
    return !missing;
  }
}
