package io.footfall.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.footfall.store.Manifest.Partition;
import io.footfall.store.Manifest.StoredTable;
import io.footfall.store.TableFiles.Slice;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One table as a transaction has changed it so far. */
final class TableDraft {
  /** A partition: the committed files that it keeps, and the new ones in the work folder. */
  static final class Day {
    final Partition kept;

    /** They share a folder, which holds nothing else and is published by one rename. */
    final List<Path> staged = new ArrayList<>();

    private boolean hasSameRows;

    Day(Partition kept) {
      this.kept = kept;
    }

    long version(long commit) {
      return staged.isEmpty() || hasSameRows ? kept.version() : commit;
    }

    /** Where the new files go below the generation's folder: into it, or into one of their own. */
    String subfolder(long commit) {
      return kept.files().isEmpty() ? "" : commit + "/";
    }

    @Nullable Path stagedFolder() {
      return staged.isEmpty() ? null : staged.get(0).getParent();
    }

    Partition committed(long commit, String stamp) {
      if (staged.isEmpty()) {
        return kept;
      }
      List<String> files = new ArrayList<>(kept.files());
      staged.forEach(file -> files.add(subfolder(commit) + file.getFileName()));
      return new Partition(
          kept.files().isEmpty() ? commit : kept.generation(), version(commit), stamp, files);
    }
  }

  final String name;
  final NavigableMap<String, Day> days = new TreeMap<>();
  String recipe = "";

  TableDraft(String name) {
    this.name = name;
  }

  TableDraft(String name, StoredTable stored) {
    this(name);
    recipe = stored.recipe();
    stored.partitions().forEach((key, partition) -> days.put(key, new Day(partition)));
  }

  Day empty(String key, long commit) {
    Day day = new Day(new Partition(commit, commit, "", List.of()));
    days.put(key, day);
    return day;
  }

  /**
   * Empties and returns the partitions that are out of date. Those of expired days stay as they
   * are, unless they also cover a day that has hits.
   */
  Set<LocalDate> takeStale(
      TableDraft hits,
      String newRecipe,
      UnaryOperator<LocalDate> partitionOfDay,
      Set<LocalDate> expired,
      long commit) {
    boolean everything = !recipe.equals(newRecipe);
    if (everything) {
      recipe = newRecipe;
      days.keySet()
          .retainAll(
              expired.stream().map(partitionOfDay).map(LocalDate::toString).collect(toSet()));
    }
    Set<LocalDate> stale = new TreeSet<>();
    hits.days.forEach(
        (key, fed) -> {
          LocalDate day = LocalDate.parse(key);
          LocalDate partition = partitionOfDay.apply(day);
          Day built = days.get(partition.toString());
          if (!expired.contains(day)
              && (everything || built == null || built.version(commit) < fed.version(commit))) {
            stale.add(partition);
          }
        });
    stale.forEach(day -> empty(day.toString(), commit));
    return stale;
  }

  void emptyForSameRows(String key, long commit) {
    long version = requireNonNull(days.get(key)).version(commit);
    Day day = new Day(new Partition(commit, version, "", List.of()));
    day.hasSameRows = true;
    days.put(key, day);
  }

  List<Slice> slices(Path root, Predicate<LocalDate> chosen) {
    List<Slice> slices = new ArrayList<>();
    days.forEach(
        (key, day) -> {
          if (Manifest.isChosen(key, chosen) && day.kept.files().size() + day.staged.size() > 0) {
            slices.add(slice(root, key, day));
          }
        });
    return slices;
  }

  StoredTable committed(long commit, String stamp) {
    Map<String, Partition> partitions = new TreeMap<>();
    days.forEach((key, day) -> partitions.put(key, day.committed(commit, stamp)));
    return new StoredTable(recipe, partitions);
  }

  private Slice slice(Path root, String key, Day day) {
    List<Path> folders = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    if (!day.kept.files().isEmpty()) {
      Path folder = root.resolve(Manifest.folder(name, key, day.kept));
      folders.add(folder);
      day.kept.files().forEach(file -> files.add(folder.resolve(file)));
    }
    Path staged = day.stagedFolder();
    if (staged != null) {
      folders.add(staged);
      files.addAll(day.staged);
    }
    String stamp = staged == null ? day.kept.stamp() : UUID.randomUUID().toString();
    return new Slice(
        key.equals(Manifest.UNDIVIDED) ? null : LocalDate.parse(key), stamp, folders, files);
  }
}
