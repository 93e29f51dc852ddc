package io.footfall.settings;

/** The Azkaban server and when its flows run. */
public record ScheduleSettings() {
  static ScheduleSettings parse(Setting section) {
    section.withKeys();
    return new ScheduleSettings();
  }
}
