package io.footfall.statistics;

import com.google.common.io.MoreFiles;
import io.footfall.UsageException;
import io.footfall.settings.BusinessSettings;
import io.footfall.settings.Settings;
import io.footfall.store.Snapshot;
import io.footfall.table.Events;
import io.footfall.table.Hits;
import io.footfall.table.Pageviews;
import io.footfall.table.Rejects;
import io.footfall.table.Runs;
import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import io.footfall.table.Visits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All tables of a warehouse: the detail, the statistics, and the copies of business tables. */
public final class Catalog {
  public static final List<Table> DETAIL =
      List.of(
          Hits.TABLE,
          Pageviews.TABLE,
          Events.TABLE,
          Visits.TABLE,
          VisitorDays.TABLE,
          Rejects.TABLE,
          Runs.TABLE);

  private final List<Statistic> statistics = new ArrayList<>();
  private final Copies copies;

  /** With the default settings, for those who need the tables and run none of the queries. */
  public Catalog(Map<String, String> ownStatistics) {
    this(ownStatistics, Settings.defaults());
  }

  /** Takes the text of each of the user's own statistics, by name. */
  public Catalog(Map<String, String> ownStatistics, Settings settings) {
    this(ownStatistics, settings, List.of());
  }

  /** With those of some copies that the settings name. */
  public Catalog(Map<String, String> ownStatistics, Settings settings, List<Copies.Copy> stored) {
    copies = Copies.of(settings, stored);
    Placeholders placeholders = new Placeholders(settings);
    Statistic.BUILT_IN.forEach(builtIn -> statistics.add(placeholders.fillIn(builtIn)));
    Map<String, Statistic> waiting = new TreeMap<>();
    ownStatistics.forEach((name, text) -> waiting.put(name, Statistic.parse(name, text)));
    for (BusinessSettings.Source source : copies.wanted()) {
      refuseClash(source.name(), waiting.keySet());
    }
    for (Table table : waiting.isEmpty() ? List.<Table>of() : tablesAndViews()) {
      if (waiting.containsKey(table.name())) {
        throw new UsageException(
            "Cannot use %s.hql: a built-in table has that name; rename the file."
                .formatted(table.name()));
      }
    }
    while (!waiting.isEmpty()) {
      Statistic next = firstThatReadsNoOther(waiting);
      refuseViewsIn(next);
      statistics.add(next);
      waiting.remove(next.table().name());
    }
  }

  public static Catalog of(Snapshot state) {
    return new Catalog(state.ownStatistics(), state.settings().parse(), Copies.in(state));
  }

  /** Reads the {@code .hql} files of a folder, by name. */
  public static Map<String, String> readFolder(@Nullable Path folder) {
    Map<String, String> texts = new TreeMap<>();
    Path reading = folder;
    try {
      for (Path file : folder == null ? List.<Path>of() : MoreFiles.listFiles(folder)) {
        String name = file.getFileName().toString();
        if (name.endsWith(".hql") && !name.startsWith(".")) {
          reading = file;
          texts.put(MoreFiles.getNameWithoutExtension(file), Files.readString(file));
        }
      }
    } catch (IOException e) {
      throw UsageException.cannotRead("the statistics in " + reading, e);
    }
    return texts;
  }

  /** The stored ones, in the order in which they are computed: one may read those before it. */
  public List<Statistic> statistics() {
    return List.copyOf(statistics);
  }

  public Copies copies() {
    return copies;
  }

  /** The stored ones. */
  public List<Table> tables() {
    return Stream.of(DETAIL, statistics.stream().map(Statistic::table).toList(), copies.tables())
        .flatMap(List::stream)
        .toList();
  }

  /** All that a query can name. */
  public List<Table> tablesAndViews() {
    return Stream.concat(tables().stream(), Views.ALL.stream().map(Statistic::table)).toList();
  }

  /** The tables that lose a day when its detail expires. */
  public List<Table> expiring() {
    return Stream.concat(
            Stream.of(Hits.TABLE, Pageviews.TABLE, Events.TABLE, Visits.TABLE),
            statistics.stream().filter(Statistic::expires).map(Statistic::table))
        .toList();
  }

  public boolean readsExpiring(Statistic statistic) {
    return statistic.readsAny(expiring());
  }

  /**
   * The tables with days that come before a statistic and whose names stand in its query, and the
   * copies it reads. The name of a later one can only be a column's, or part of a text.
   */
  public List<Table> inputsOf(Statistic statistic) {
    List<Table> earlier =
        tables().stream().takeWhile(table -> !table.equals(statistic.table())).toList();
    return Stream.concat(
            named(earlier, statistic.query()).stream().filter(Table::byDay),
            copies.readBy(statistic).stream().map(Copies.Copy::table))
        .toList();
  }

  /** The tables and views whose names stand in a query. */
  public List<Table> namedIn(String query) {
    return named(tablesAndViews(), query);
  }

  private static List<Table> named(List<Table> tables, String query) {
    Set<String> words = new HashSet<>(Arrays.asList(query.toLowerCase(Locale.ROOT).split("\\W+")));
    return tables.stream().filter(table -> words.contains(table.name())).toList();
  }

  private static void refuseClash(String copied, Set<String> ownStatistics) {
    boolean builtIn =
        Views.builtInTablesAndViews().stream().anyMatch(table -> table.name().equals(copied));
    if (builtIn || ownStatistics.contains(copied)) {
      throw new UsageException(
          "Cannot use business.tables.%1$s: %2$s has that name; choose another, as in my_%1$s: {from: %1$s, columns: all}."
              .formatted(copied, builtIn ? "a built-in table" : copied + ".hql"));
    }
  }

  private static void refuseViewsIn(Statistic own) {
    for (Statistic view : Views.ALL) {
      if (own.readsAny(List.of(view.table()))) {
        throw new UsageException(
            "Cannot use %s.hql: it reads the view %s, and a statistic sees only the days that a run computes; read the stored tables instead."
                .formatted(own.table().name(), view.table().name()));
      }
    }
  }

  private static Statistic firstThatReadsNoOther(Map<String, Statistic> waiting) {
    for (Statistic statistic : waiting.values()) {
      Set<String> read = new HashSet<>(statistic.namesRead());
      read.remove(statistic.table().name());
      if (Collections.disjoint(read, waiting.keySet())) {
        return statistic;
      }
    }
    throw new UsageException(
        "Cannot order the statistics %s: they read each other in a circle; break it."
            .formatted(String.join(", ", waiting.keySet())));
  }
}
