package io.footfall.cli;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.clean.LineAccount;
import io.footfall.duckdb.StatisticsStep;
import io.footfall.enrich.HashKey;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.store.DataFolder;
import io.footfall.store.Snapshot;
import io.footfall.store.Transaction;
import io.footfall.threads.CleanStep;
import io.footfall.threads.ClickstreamStep;
import io.footfall.threads.LogFile;
import io.footfall.threads.LogFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cleaning, clickstream and statistics in one transaction. Each does whatever is outstanding. */
final class Chain {
  private static final String KEY_VARIABLE = "FOOTFALL_KEY";
  private static final int SHORTEST_KEY = 16;

  record Result(Settings settings, LineAccount account, Snapshot state) {}

  private final DataFolder folder;
  private final Console console;
  private final Progress progress;

  Chain(DataFolder folder, Console console, Progress progress) {
    this.folder = folder;
    this.console = console;
    this.progress = progress;
  }

  /** With no settings given, those that the data folder recorded apply. */
  Result run(@Nullable SettingsText given, Function<Settings, List<Settings.Input>> inputs)
      throws IOException, SQLException {
    try (Transaction transaction =
        folder.begin(
            () -> progress.notice("Waiting for another run on " + folder.root() + " to finish."))) {
      SettingsText text = given == null ? transaction.before().settings() : given;
      Settings settings = text.parse();
      refuseLostCookie(transaction.before(), settings);
      List<LogFile> logs = new LogFinder(folder.root()).find(inputs.apply(settings));
      transaction.recordSettings(text);
      HashKey key = transaction.key(givenSecret(settings));

      LineAccount account =
          new CleanStep(transaction, settings, key, console.threads()).run(logs, progress);
      new ClickstreamStep(transaction, settings, console.threads()).run(progress);
      new StatisticsStep(transaction).run(progress);
      return new Result(settings, account, transaction.commit());
    }
  }

  /** Hits keep only the cookie that was named when they were read. */
  private static void refuseLostCookie(Snapshot before, Settings settings) {
    String cookie = settings.visitor().cookieName();
    if (cookie != null
        && before.exists()
        && !cookie.equals(before.settings().parse().visitor().cookieName())) {
      throw new UsageException(
          "Cannot change visits.visitor to cookie:%s: the stored hits do not all have that cookie; import the logs into a new data folder."
              .formatted(cookie));
    }
  }

  private @Nullable String givenSecret(Settings settings) {
    String secret = console.environment().get(KEY_VARIABLE);
    Path file = settings.keyFile();
    if (secret == null && file != null) {
      try {
        secret = Files.readString(file);
      } catch (IOException e) {
        throw new UsageException(FootfallException.sentence("read privacy.key_file " + file, e), e);
      }
    }
    if (secret != null && secret.strip().length() < SHORTEST_KEY) {
      throw new UsageException(
          "Cannot use the given key: it is too short; give %d characters or more."
              .formatted(SHORTEST_KEY));
    }
    return secret == null ? null : secret.strip();
  }
}
