package io.footfall.cli;

import io.footfall.Part;
import io.footfall.enrich.HashKey;
import io.footfall.history.ErasedClient;
import io.footfall.history.History;
import io.footfall.live.LiveChain;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.settings.StreamSettings;
import io.footfall.store.DataFolder;
import io.footfall.store.RunLog;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiConsumer;

/** What the commands that reach the live chain have in common. */
final class Streaming {
  private Streaming() {}

  /** Whether the settings name both ends of a live chain. */
  static boolean isSet(Settings settings) {
    StreamSettings stream = settings.stream();
    return !stream.brokers().isEmpty()
        && (stream.search() != null || (stream.mysql() && settings.mysql() != null));
  }

  /** Loads Storm's part, and hands it the data folder's key and erased clients. */
  static void with(Workspace workspace, BiConsumer<LiveChain, LiveChain.Setup> work)
      throws IOException, SQLException {
    DataFolder folder = workspace.folder();
    SettingsText text = workspace.settingsText(folder.snapshot());
    LiveChain.Setup setup =
        new LiveChain.Setup(
            text,
            key(workspace, text.parse()),
            workspace.console().environment(),
            () -> erased(folder));
    Part.STORM.within(
        () -> {
          work.accept(Part.STORM.load(LiveChain.class), setup);
          return setup;
        });
  }

  /** A new data folder is begun here, so that later imports hash as the live chain does. */
  private static HashKey key(Workspace workspace, Settings settings)
      throws IOException, SQLException {
    try (ProgressBar progress = new ProgressBar(workspace.console())) {
      if (!workspace.folder().snapshot().exists()) {
        new Chain(workspace, progress, new RunLog()).begin();
      }
      try (Transaction lock = workspace.folder().begin(progress)) {
        return lock.key(settings.key().read(workspace.console().environment()));
      }
    }
  }

  static List<ErasedClient> erased(DataFolder folder) {
    try {
      return new History(folder.snapshot()).erased();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
