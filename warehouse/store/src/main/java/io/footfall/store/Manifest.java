package io.footfall.store;

import com.google.gson.annotations.JsonAdapter;
import io.footfall.settings.SettingsText;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One committed state of a data folder. A file that it does not name is no part of any table.
 *
 * @param id tells this warehouse from all others
 * @param commit counts the commits, from 1
 * @param ledger the file that records what was read
 * @param notes the files of other small records, by name
 * @param expiredDays the days whose detail is gone, and whose other partitions never change again
 * @param superseded files of earlier states, kept a while for the readers of those
 * @param shown the state that readers get for as long as this one has steps outstanding
 */
record Manifest(
    int format,
    String id,
    long commit,
    SettingsText settings,
    Map<String, String> ownStatistics,
    String keyFingerprint,
    @Nullable String ledger,
    Map<String, String> notes,
    Map<String, StoredTable> tables,
    List<String> expiredDays,
    List<Superseded> superseded,
    @Nullable Manifest shown) {

  static final int FORMAT = 1;
  static final Manifest EMPTY =
      new Manifest(
          FORMAT,
          "",
          0,
          SettingsText.NONE,
          Map.of(),
          "",
          null,
          Map.of(),
          Map.of(),
          List.of(),
          List.of(),
          null);

  /** The key of the one partition of a table that is not divided by day. */
  static final String UNDIVIDED = "all";

  private static final int MONTH_LENGTH = "2025-03".length();

  /** A table's partitions, by day, and by month for the files that days share. */
  record StoredTable(String recipe, Map<String, Partition> partitions) {}

  /**
   * The files of one day, which all lie below one folder.
   *
   * @param generation the commit that last replaced them all, which names the folder
   * @param version the commit that last changed them
   * @param stamp a random name of that commit, which a restored backup cannot give out again
   * @param shared whether the day has no files of its own, and its rows in those of its month
   */
  @JsonAdapter(PartitionJson.class)
  record Partition(
      long generation, long version, String stamp, List<String> files, boolean shared) {}

  record Superseded(long epochSecond, List<String> paths) {}

  static boolean isChosen(String key, Predicate<LocalDate> days) {
    return key.equals(UNDIVIDED) || days.test(dayOf(key));
  }

  /** {@link LocalDate#parse} is too slow for years of partitions. */
  static LocalDate dayOf(String key) {
    return LocalDate.of(
        Integer.parseInt(key, 0, 4, 10),
        Integer.parseInt(key, 5, 7, 10),
        Integer.parseInt(key, 8, 10, 10));
  }

  static boolean isMonth(String key) {
    return key.length() == MONTH_LENGTH;
  }

  static String monthOf(String dayKey) {
    return dayKey.substring(0, MONTH_LENGTH);
  }

  /** The folder above a partition's generations, relative to the data folder. */
  static String partitionFolder(String table, String key) {
    String level = isMonth(key) ? "/month=" : "/day=";
    return "tables/" + table + (key.equals(UNDIVIDED) ? "" : level + key);
  }

  static String keyOf(@Nullable LocalDate day) {
    return day == null ? UNDIVIDED : day.toString();
  }

  static String folder(String table, String key, Partition partition) {
    return partitionFolder(table, key) + "/" + partition.generation();
  }

  private static void addPaths(String table, String key, Partition partition, Set<String> paths) {
    for (String file : partition.files()) {
      paths.add(folder(table, key, partition) + "/" + file);
    }
  }

  Manifest withSuperseded(List<Superseded> files) {
    return new Manifest(
        format,
        id,
        commit,
        settings,
        ownStatistics,
        keyFingerprint,
        ledger,
        notes,
        tables,
        expiredDays,
        files,
        shown);
  }

  /** The last state in which all tables agree. */
  Manifest forReaders() {
    return shown == null ? this : shown;
  }

  NavigableSet<LocalDate> expired() {
    return new TreeSet<>(expiredDays.stream().map(LocalDate::parse).toList());
  }

  /** Every table file with the ledger and notes, of this state and of the one for readers. */
  Set<String> currentPaths() {
    Set<String> paths = new HashSet<>(notes.values());
    tables.forEach(
        (name, table) ->
            table.partitions().forEach((key, partition) -> addPaths(name, key, partition, paths)));
    if (ledger != null) {
      paths.add(ledger);
    }
    if (shown != null) {
      paths.addAll(shown.currentPaths());
    }
    return paths;
  }
}
