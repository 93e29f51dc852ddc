package io.footfall.store;

import io.footfall.settings.SettingsText;
import io.footfall.table.Table;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A committed state, which stays readable for an hour after a later one replaces it. */
public final class Snapshot implements TableFiles {
  private final Path root;
  private final Manifest manifest;

  Snapshot(Path root, Manifest manifest) {
    this.root = root;
    this.manifest = manifest;
  }

  /** Whether anything was ever committed. */
  public boolean exists() {
    return manifest.commit() > 0;
  }

  /** The settings that the tables were made with. */
  public SettingsText settings() {
    return manifest.settings();
  }

  @Override
  public List<Path> files(Table table, Predicate<LocalDate> days) {
    List<Path> files = new ArrayList<>();
    Manifest.StoredTable stored = manifest.tables().get(table.name());
    if (stored != null) {
      stored
          .partitions()
          .forEach(
              (key, partition) -> {
                if (Manifest.isChosen(key, days)) {
                  Manifest.paths(table.name(), key, partition)
                      .forEach(path -> files.add(root.resolve(path)));
                }
              });
    }
    return files;
  }
}
