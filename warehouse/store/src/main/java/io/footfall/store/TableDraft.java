package io.footfall.store;

import io.footfall.store.Manifest.Partition;
import io.footfall.store.Manifest.StoredTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One table as a transaction has changed it so far. */
final class TableDraft {
  /** A partition: the committed files that it keeps, and the new ones in the work folder. */
  static final class Day {
    final Partition kept;
    final List<Path> staged = new ArrayList<>();
    long version;

    Day(Partition kept) {
      this.kept = kept;
      this.version = kept.version();
    }

    Partition committed() {
      List<String> files = new ArrayList<>(kept.files());
      staged.forEach(file -> files.add(file.getFileName().toString()));
      return new Partition(kept.generation(), version, files);
    }
  }

  final NavigableMap<String, Day> days = new TreeMap<>();
  String recipe = "";

  TableDraft() {}

  TableDraft(StoredTable stored) {
    recipe = stored.recipe();
    stored.partitions().forEach((key, partition) -> days.put(key, new Day(partition)));
  }

  Day empty(String key, long commit) {
    Day day = new Day(new Partition(commit, commit, List.of()));
    days.put(key, day);
    return day;
  }

  StoredTable committed() {
    Map<String, Partition> partitions = new TreeMap<>();
    days.forEach((key, day) -> partitions.put(key, day.committed()));
    return new StoredTable(recipe, partitions);
  }
}
