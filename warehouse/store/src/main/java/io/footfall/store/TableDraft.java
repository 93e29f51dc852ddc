package io.footfall.store;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import io.footfall.store.Manifest.Partition;
import io.footfall.store.Manifest.StoredTable;
import io.footfall.store.TableFiles.Slice;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One table as a transaction has changed it so far. */
final class TableDraft {
  final String name;
  final NavigableMap<String, PartitionDraft> days = new TreeMap<>();
  String recipe = "";

  /** The files that some days of a month share, and the days whose rows those hold. */
  private final Map<String, PartitionDraft> months = new TreeMap<>();

  private final SetMultimap<String, String> daysInMonthFiles = HashMultimap.create();

  TableDraft(String name) {
    this.name = name;
  }

  TableDraft(String name, StoredTable stored) {
    this(name);
    recipe = stored.recipe();
    stored
        .partitions()
        .forEach(
            (key, partition) -> {
              (Manifest.isMonth(key) ? months : days).put(key, new PartitionDraft(partition));
              if (partition.shared()) {
                daysInMonthFiles.put(Manifest.monthOf(key), key);
              }
            });
  }

  /** The partition of a day or a month, which new files are added to. */
  PartitionDraft open(String key, long commit) {
    return (Manifest.isMonth(key) ? months : days)
        .computeIfAbsent(key, any -> PartitionDraft.empty(commit));
  }

  void empty(String key, long commit) {
    days.put(key, PartitionDraft.empty(commit));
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
          LocalDate day = Manifest.dayOf(key);
          LocalDate partition = partitionOfDay.apply(day);
          PartitionDraft built = days.get(partition.equals(day) ? key : partition.toString());
          if (!expired.contains(day)
              && (everything || built == null || built.version(commit) < fed.version(commit))) {
            stale.add(partition);
          }
        });
    stale.forEach(day -> empty(day.toString(), commit));
    return stale;
  }

  void emptyForSameRows(String key, long commit) {
    days.put(key, requireNonNull(days.get(key)).emptyForSameRows(commit, false));
  }

  /** Gives the months of these days new, empty files, which just these days share. */
  void share(Set<LocalDate> sharing, long commit) {
    List<String> keys = sharing.stream().map(LocalDate::toString).toList();
    for (String key : keys) {
      months.remove(Manifest.monthOf(key));
      daysInMonthFiles.removeAll(Manifest.monthOf(key));
    }
    for (String key : keys) {
      days.put(key, requireNonNull(days.get(key)).emptyForSameRows(commit, true));
      daysInMonthFiles.put(Manifest.monthOf(key), key);
    }
  }

  /** The days that share files with a day whose rows in them are out of date. */
  Set<LocalDate> stranded() {
    Set<LocalDate> stranded = new TreeSet<>();
    daysInMonthFiles
        .asMap()
        .forEach(
            (month, keys) -> {
              if (months.containsKey(month) && !keys.stream().allMatch(this::isShared)) {
                keys.stream().filter(this::isShared).map(Manifest::dayOf).forEach(stranded::add);
              }
            });
    return stranded;
  }

  /** The partitions of all days, and of the months whose files are still in use. */
  Map<String, PartitionDraft> partitions() {
    Map<String, PartitionDraft> all = new TreeMap<>(days);
    months.forEach(
        (month, files) -> {
          if (daysInMonthFiles.get(month).stream().anyMatch(this::isShared)) {
            all.put(month, files);
          }
        });
    return all;
  }

  /** The files that this transaction wrote, and has not dropped again. */
  List<Path> newFiles() {
    List<Path> files = new ArrayList<>();
    for (PartitionDraft partition : Iterables.concat(days.values(), months.values())) {
      files.addAll(partition.staged);
    }
    return files;
  }

  List<Slice> slices(Path root, Predicate<LocalDate> chosen) {
    List<Slice> slices = new ArrayList<>();
    Map<String, Place> places = new HashMap<>();
    days.forEach(
        (key, day) -> {
          if (!Manifest.isChosen(key, chosen)) {
            return;
          }
          String home = day.kept.shared() ? Manifest.monthOf(key) : key;
          PartitionDraft holder = day.kept.shared() ? months.get(home) : day;
          if (holder != null && holder.hasFiles()) {
            Place place = places.computeIfAbsent(home, any -> place(root, home, holder));
            String stamp = day.stamp();
            slices.add(
                new Slice(
                    key.equals(Manifest.UNDIVIDED) ? null : Manifest.dayOf(key),
                    stamp.equals(PartitionDraft.UNSTAMPED) ? UUID.randomUUID().toString() : stamp,
                    place.folders(),
                    place.files(),
                    day.kept.shared()));
          }
        });
    return slices;
  }

  StoredTable committed(long commit, String stamp) {
    checkState(stranded().isEmpty(), "files of %s hold rows that were replaced", name);
    Map<String, Partition> partitions = new TreeMap<>();
    partitions().forEach((key, draft) -> partitions.put(key, draft.committed(commit, stamp)));
    return new StoredTable(recipe, partitions);
  }

  private boolean isShared(String key) {
    PartitionDraft day = days.get(key);
    return day != null && day.kept.shared();
  }

  private record Place(List<Path> folders, List<Path> files) {}

  private Place place(Path root, String key, PartitionDraft partition) {
    Place place = new Place(new ArrayList<>(), new ArrayList<>());
    if (!partition.kept.files().isEmpty()) {
      Path folder = root.resolve(Manifest.folder(name, key, partition.kept));
      place.folders().add(folder);
      partition.kept.files().forEach(file -> place.files().add(folder.resolve(file)));
    }
    Path staged = partition.stagedFolder();
    if (staged != null) {
      place.folders().add(staged);
      place.files().addAll(partition.staged);
    }
    return place;
  }
}
