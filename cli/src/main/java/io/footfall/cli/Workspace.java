package io.footfall.cli;

import static java.util.Objects.requireNonNullElse;

import io.footfall.FootfallException;
import io.footfall.Part;
import io.footfall.schedule.Cargo;
import io.footfall.settings.HiveSettings;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.statistics.Catalog;
import io.footfall.statistics.SqlEngine;
import io.footfall.store.DataFolder;
import io.footfall.store.Locations;
import io.footfall.store.Snapshot;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The data folder and the settings that a command works with, and the engines that those name. */
final class Workspace {
  static final String DEFAULT_DATA = "footfall-data";

  private final Console console;
  private final @Nullable SettingsText given;
  private final @Nullable Map<String, String> carriedStatistics;
  private final DataFolder folder;

  /** With no settings given, those that the data folder recorded apply. */
  Workspace(Console console, @Nullable SettingsText given, @Nullable String data) {
    this(console, given, data, null);
  }

  /** For a job of a flow, whose zip carries the settings and the user's statistics. */
  static Workspace carried(Console console, Cargo cargo, @Nullable String data) {
    return new Workspace(
        console, cargo.settings(), requireNonNullElse(data, cargo.data()), cargo.statistics());
  }

  private Workspace(
      Console console,
      @Nullable SettingsText given,
      @Nullable String data,
      @Nullable Map<String, String> carriedStatistics) {
    Settings settings = given == null ? Settings.defaults() : given.parse();
    this.console = console;
    this.given = given;
    this.carriedStatistics = carriedStatistics;
    Locations locations = new Locations(settings.hadoop(), console.environment());
    this.folder =
        new DataFolder(
            locations.resolve(
                requireNonNullElse(data, requireNonNullElse(settings.data(), DEFAULT_DATA))));
  }

  Console console() {
    return console;
  }

  DataFolder folder() {
    return folder;
  }

  SettingsText settingsText(Snapshot state) {
    return given == null ? state.settings() : given;
  }

  Settings settings(Snapshot state) {
    return settingsText(state).parse();
  }

  /** The last committed state, for a command that cannot work without one. */
  Snapshot existingState(String verb) {
    Snapshot state = folder.snapshot();
    if (!state.exists()) {
      throw absence(verb);
    }
    return state;
  }

  FootfallException absence(String verb) {
    return new FootfallException(
        "Cannot %s %s: it holds no warehouse; import a log first, or name the folder with --data."
            .formatted(verb, folder.root()));
  }

  /** The text of each of the user's own statistics, by name. */
  Map<String, String> ownStatistics(Settings settings) {
    return carriedStatistics == null
        ? Catalog.readFolder(settings.statistics())
        : carriedStatistics;
  }

  /** Hive where the settings name one, else the given DuckDB. */
  SqlEngine sqlEngine(Settings settings, Supplier<? extends SqlEngine> duckDb) {
    HiveSettings hive = settings.hive();
    return hive == null
        ? duckDb.get()
        : Part.HIVE.within(
            () ->
                Part.HIVE
                    .load(SqlEngine.HiveProvider.class)
                    .connect(hive, settings.hadoop(), console.environment()));
  }
}
