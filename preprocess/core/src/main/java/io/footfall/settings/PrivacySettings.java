package io.footfall.settings;

import io.footfall.net.AddressRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of clients, and for how long.
 *
 * @param excludeClients those whose hits are no page views
 */
public record PrivacySettings(Retention retention, List<AddressRange> excludeClients) {
  /**
   * The settings that destroy data.
   *
   * @param keepDays how many days before today keep their detail; null for all
   */
  public record Retention(boolean maskIp, @Nullable Integer keepDays) {
    /** Keeps all that either of the two keeps. */
    public Retention lenient(Retention other) {
      return new Retention(
          maskIp && other.maskIp,
          keepDays == null || other.keepDays == null ? null : Math.max(keepDays, other.keepDays));
    }
  }

  static PrivacySettings parse(Setting section) {
    section.withKeys("mask_ip", "keep_days", "exclude_clients", "key_file");
    return new PrivacySettings(
        new Retention(
            section.get("mask_ip").isTrue(),
            section
                .get("keep_days")
                .valueOrNull("a number of days from 1, such as 90", PrivacySettings::days)),
        section
            .get("exclude_clients")
            .listOr(List.of(), "addresses or ranges such as 192.0.2.0/24", AddressRange::parse));
  }

  public boolean maskIp() {
    return retention.maskIp();
  }

  private static @Nullable Integer days(String text) {
    return text.matches("[1-9][0-9]{0,4}") ? Integer.valueOf(text) : null;
  }
}
