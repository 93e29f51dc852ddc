package io.footfall.enrich;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a User-Agent header says. The name and purpose of a bot are null for a person. */
public record Agent(
    @Nullable String botName,
    @Nullable String botPurpose,
    @Nullable String browser,
    @Nullable String os,
    String device) {
  static final String DESKTOP = "desktop";
  static final String PHONE = "phone";
  static final String TABLET = "tablet";
  static final String OTHER_DEVICE = "other";

  /** The values of {@code hits.device}. */
  public static final List<String> DEVICES = List.of(DESKTOP, PHONE, TABLET, OTHER_DEVICE);
}
