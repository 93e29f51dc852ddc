package io.footfall.cli;

import io.footfall.Part;
import io.footfall.UsageException;
import io.footfall.enrich.HashKey;
import io.footfall.follow.LogInput;
import io.footfall.live.FollowedLogs;
import io.footfall.live.LiveChain;
import io.footfall.live.LiveSource;
import io.footfall.live.StoredTraffic;
import io.footfall.settings.Settings;
import io.footfall.store.DataFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens what the dashboard's live view shows. Neither source takes the data folder's lock. */
final class LiveSources {
  private LiveSources() {}

  /** A store of the live chain, or null if the settings name no such chain. */
  static @Nullable LiveSource stored(Settings settings, Console console) {
    return Streaming.isSet(settings)
        ? new StoredTraffic(
            Part.STORM.load(LiveChain.class).tables(settings, console.environment()),
            InstantSource.system())
        : null;
  }

  /** The named logs, or else the inputs of the settings. */
  static LiveSource followed(
      List<String> named,
      Settings settings,
      Workspace workspace,
      InstantSource clock,
      Consumer<Throwable> faults) {
    List<Settings.Input> given = Arguments.logs(named, settings);
    if (given.isEmpty()) {
      throw new UsageException(
          "Cannot use --follow without a log: name one, or set inputs in footfall.yaml.");
    }
    Console console = workspace.console();
    DataFolder folder = workspace.folder();
    List<LogInput> logs =
        LogsToFollow.check(given, settings, console, folder.root(), false).stream()
            .map(log -> new LogInput(Path.of(log.path()), log.site(), log.server()))
            .toList();
    return FollowedLogs.start(
        new FollowedLogs.Setup(
            logs,
            settings,
            folder.root(),
            () -> Streaming.erased(folder),
            () -> key(folder, settings, console),
            faults),
        clock);
  }

  private static HashKey key(DataFolder folder, Settings settings, Console console) {
    try {
      return folder.key(settings.key().read(console.environment()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
