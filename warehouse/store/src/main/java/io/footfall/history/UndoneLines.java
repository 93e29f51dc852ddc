package io.footfall.history;

import static java.util.stream.Collectors.groupingBy;

import io.footfall.clean.LineAccount;
import java.util.List;
import java.util.Map;

/** Tells the lines of undone imports from the others that the ledger knows. */
public final class UndoneLines {
  private final Map<Integer, List<LineRange>> rangesOfSource;

  UndoneLines(List<LineRange> ranges) {
    this.rangesOfSource = ranges.stream().collect(groupingBy(LineRange::sourceId));
  }

  public List<LineRange> ranges() {
    return rangesOfSource.values().stream().flatMap(List::stream).toList();
  }

  /**
   * Moves those of an account's already imported lines that were undone to withheld.
   *
   * @param last the number of the last of them; they are consecutive lines of one log
   */
  public LineAccount withholdFrom(LineAccount account, int sourceId, long last) {
    long first = last - account.alreadyImported() + 1;
    long undone = 0;
    for (LineRange range : rangesOfSource.getOrDefault(sourceId, List.of())) {
      undone += Math.max(0, Math.min(last, range.last()) - Math.max(first, range.first()) + 1);
    }
    return account.plus(new LineAccount(0, 0, 0, -undone, 0, undone));
  }
}
