package io.footfall.store;

import io.footfall.settings.SettingsText;
import io.footfall.table.Runs;
import io.footfall.table.Table;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A committed state, which stays readable for an hour after a later one replaces it. */
public final class Snapshot implements TableFiles {
  private final Path root;
  private final Manifest manifest;

  /** Never changed, so threads can share them. */
  private final Map<String, TableDraft> drafts = new ConcurrentHashMap<>();

  Snapshot(Path root, Manifest manifest) {
    this.root = root;
    this.manifest = manifest;
  }

  public Path root() {
    return root;
  }

  /** Whether anything was ever committed. */
  public boolean exists() {
    return manifest.commit() > 0;
  }

  /** Tells this warehouse from all others. A copy of its folder keeps it. */
  public String id() {
    return manifest.id();
  }

  /** The number of the commit, from 1. */
  public long number() {
    return manifest.commit();
  }

  /** The settings that the tables were made with. */
  public SettingsText settings() {
    return manifest.settings();
  }

  /** The text of each of the user's own statistics, by name. */
  public Map<String, String> ownStatistics() {
    return manifest.ownStatistics();
  }

  /** The days that have statistics and visitors, but no detail any more. */
  public NavigableSet<LocalDate> expiredDays() {
    return manifest.expired();
  }

  /** The committed ledger, if there is one. */
  public @Nullable Path ledger() {
    return manifest.ledger() == null ? null : root.resolve(manifest.ledger());
  }

  /** The line marks that a commit wrote. */
  public Path marksOf(long commit) {
    return root.resolve(Publisher.marksPath(commit));
  }

  /** The file that {@link Transaction#replaceNote} last committed under a name, if any. */
  public @Nullable Path note(String name) {
    String path = manifest.notes().get(name);
    return path == null ? null : root.resolve(path);
  }

  @Override
  public List<Slice> slices(Table table, Predicate<LocalDate> days) {
    if (table.equals(Runs.TABLE)) {
      return RunLog.slices(root);
    }
    Manifest.StoredTable stored = manifest.tables().get(table.name());
    return stored == null
        ? List.of()
        : drafts
            .computeIfAbsent(table.name(), name -> new TableDraft(name, stored))
            .slices(root, days);
  }
}
