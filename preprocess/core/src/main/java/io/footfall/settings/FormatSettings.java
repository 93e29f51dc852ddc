package io.footfall.settings;

/** Log formats that the user describes. */
public record FormatSettings() {
  static FormatSettings parse(Setting section) {
    section.withKeys();
    return new FormatSettings();
  }
}
