package io.footfall.check;

import io.footfall.batch.NumberColumn;
import io.footfall.ledger.LedgerView;
import io.footfall.parquet.BatchReader;
import io.footfall.store.TableFiles;
import io.footfall.table.Field;
import io.footfall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** Finds lines that are stored twice, or that the ledger does not know. It needs one bit a line. */
final class LineCheck {
  private static final int LINES_PER_PAGE = 1 << 16;

  private record Page(long source, long number) {}

  /** The lines of one log that are wrong in the same way. */
  private record Fault(String place, String log, String complaint) {}

  private final LedgerView ledger;
  private final Findings findings;
  private final Map<Page, BitSet> seen = new HashMap<>();

  LineCheck(LedgerView ledger, Findings findings) {
    this.ledger = ledger;
    this.findings = findings;
  }

  /** Takes some slices of {@code hits} or {@code rejects}. */
  void add(Table table, Field sourceId, Field lineNumber, List<TableFiles.Slice> slices)
      throws IOException {
    Map<Fault, LongSummaryStatistics> faults = new HashMap<>();
    try (BatchReader reader = new BatchReader(table)) {
      for (TableFiles.Slice slice : slices) {
        String place = table.name() + (slice.day() == null ? "" : " " + slice.day());
        for (Path file : slice.files()) {
          reader.read(
              file,
              List.of(sourceId, lineNumber),
              batch -> add(place, batch.numbers(sourceId), batch.numbers(lineNumber), faults));
        }
      }
    }
    faults.forEach(
        (fault, lines) ->
            findings.differs(
                Layer.LINES,
                "%s: lines of %s %s: %s, from line %s on"
                    .formatted(
                        fault.place(),
                        fault.log(),
                        fault.complaint(),
                        Findings.number(lines.getCount()),
                        Findings.number(lines.getMin())),
                Findings.RESTORE));
  }

  private void add(
      String place,
      NumberColumn sources,
      NumberColumn lines,
      Map<Fault, LongSummaryStatistics> faults) {
    findings.compared(Layer.LINES, lines.size());
    for (int row = 0; row < lines.size(); row++) {
      long source = sources.values()[row];
      long line = lines.values()[row];
      LedgerView.Log log = ledger.logs().get((int) source);
      boolean known = log != null && line >= 1 && line <= log.lines();
      if (!known || !isFirstSight(source, line)) {
        Fault fault =
            new Fault(
                place,
                log == null ? "source " + source : log.name(),
                known ? "stored twice" : "beyond the ledger");
        faults.computeIfAbsent(fault, key -> new LongSummaryStatistics()).accept(line);
      }
    }
  }

  private boolean isFirstSight(long source, long line) {
    BitSet page =
        seen.computeIfAbsent(new Page(source, line / LINES_PER_PAGE), key -> new BitSet());
    int bit = (int) (line % LINES_PER_PAGE);
    boolean first = !page.get(bit);
    page.set(bit);
    return first;
  }

  /** Accounts for the rest of the ledger's lines, once all hits and rejects are added. */
  void finish() {
    findings.compared(Layer.LINES, 0);
    long rest =
        ledger.logs().values().stream().mapToLong(LedgerView.Log::lines).sum()
            - seen.values().stream().mapToLong(BitSet::cardinality).sum();
    if (rest > 0) {
      findings.note(
          "Lines that were read and are neither hits nor rejects: %s. Blank, comment, withheld and expired lines are such, but the ledger does not count them, so this is not proof that none was lost."
              .formatted(Findings.number(rest)));
    }
  }
}
