package io.footfall.settings;

/** What is kept of clients, and for how long. */
public record PrivacySettings() {
  static PrivacySettings parse(Setting section) {
    section.withKeys("mask_ip", "key_file");
    if (section.get("mask_ip").isTrue()) {
      throw section
          .get("mask_ip")
          .error("must be false, since this version cannot mask addresses.");
    }
    return new PrivacySettings();
  }
}
