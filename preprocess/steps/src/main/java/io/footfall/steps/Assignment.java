package io.footfall.steps;

import io.footfall.Progress;
import io.footfall.enrich.HashKey;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the steps of one run work with.
 *
 * @param threads how many to use on this machine
 */
public record Assignment(
    Transaction transaction, Settings settings, HashKey key, int threads, Progress progress) {
  /** Records the settings in the transaction, and takes the key that they name. */
  public static Assignment of(
      Transaction transaction,
      SettingsText text,
      Map<String, String> environment,
      int threads,
      Progress progress)
      throws IOException {
    return of(transaction, text, environment, threads, progress, null);
  }

  /** For a run that may make a revision, which decides whether the settings may destroy data. */
  public static Assignment of(
      Transaction transaction,
      SettingsText text,
      Map<String, String> environment,
      int threads,
      Progress progress,
      @Nullable Revision revision)
      throws IOException {
    SettingsText inForce =
        SettingsChange.admit(transaction, text, revision instanceof ExplicitRebuild, progress);
    Settings settings = inForce.parse();
    transaction.recordSettings(inForce);
    return new Assignment(
        transaction,
        settings,
        transaction.key(settings.key().read(environment)),
        threads,
        progress);
  }
}
