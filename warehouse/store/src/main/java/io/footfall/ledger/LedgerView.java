package io.footfall.ledger;

import io.footfall.store.Disk;
import io.footfall.store.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a committed ledger says, for a reader that changes nothing.
 *
 * @param logs by their {@code source_id}
 * @param markFiles the files of line marks, each with the size that it must have at least
 */
public record LedgerView(Map<Integer, Log> logs, Map<Path, Long> markFiles) {
  /** A log, under the name of the file that last added to it, and how many lines it has. */
  public record Log(String name, long lines) {}

  public static LedgerView of(Snapshot state) throws IOException {
    LedgerView view = new LedgerView(new TreeMap<>(), new TreeMap<>());
    Path file = state.ledger();
    if (file == null) {
      return view;
    }
    Ledger.Content content = Disk.readJson(file, Ledger.Content.class);
    for (Source source : content.sources()) {
      view.logs.put(
          source.id(),
          new Log(
              content.names().getOrDefault(source.id(), "source " + source.id()), source.length()));
      for (Source.MarkRange range : source.marks()) {
        view.markFiles.merge(
            state.marksOf(range.commit()), range.offset() + range.length(), Math::max);
      }
    }
    return view;
  }
}
