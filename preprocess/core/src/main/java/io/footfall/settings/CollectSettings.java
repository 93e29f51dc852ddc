package io.footfall.settings;

import org.jspecify.annotations.Nullable;

/**
 * Where Flume agents deliver lines.
 *
 * @param landing a folder or Hadoop URI, which each import reads
 */
public record CollectSettings(@Nullable String landing) {
  static CollectSettings parse(Setting section) {
    section.withKeys("landing");
    return new CollectSettings(section.get("landing").locationOrNull());
  }
}
