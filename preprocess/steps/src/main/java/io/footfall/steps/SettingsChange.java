package io.footfall.steps;

import io.footfall.Progress;
import io.footfall.settings.PrivacySettings.Retention;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.store.Snapshot;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.util.Objects;

/**
 * Decides which settings a run works with. A change that needs discarded data is refused, and one
 * that destroys data waits for an explicit rebuild.
 */
final class SettingsChange {
  private SettingsChange() {}

  static SettingsText admit(
      Transaction transaction, SettingsText text, boolean rebuilding, Progress progress)
      throws IOException {
    Snapshot before = transaction.before();
    SettingsText written = text.asWritten();
    Settings wanted = written.parse();
    Settings recorded = before.exists() ? before.settings().parse() : wanted;
    if (recorded.privacy().maskIp()) {
      new MaskedHits(before, recorded).admit(wanted, progress);
    }
    new ExpiredDays(before).admit(recorded, wanted);

    Retention asked = wanted.privacy().retention();
    Retention harmless = asked.lenient(recorded.privacy().retention());
    if (asked.equals(harmless)) {
      return written;
    }
    if (rebuilding) {
      transaction.purge(path -> true);
      return written;
    }
    progress.notice(
        "The change of privacy.%s destroys stored data, so it is not in force; apply it with footfall rebuild."
            .formatted(waiting(asked, harmless)));
    return written.heldAt(harmless);
  }

  private static String waiting(Retention asked, Retention harmless) {
    if (asked.maskIp() == harmless.maskIp()) {
      return "keep_days";
    }
    return Objects.equals(asked.keepDays(), harmless.keepDays())
        ? "mask_ip"
        : "mask_ip and privacy.keep_days";
  }
}
