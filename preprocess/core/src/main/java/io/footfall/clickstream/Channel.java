package io.footfall.clickstream;

import java.util.Locale;

/** How a visit came to the site. */
public enum Channel {
  DIRECT,
  SEARCH,
  SOCIAL,
  AI,
  EMAIL,
  PAID,
  REFERRAL,
  INTERNAL;

  private final String code = name().toLowerCase(Locale.ROOT);

  /** The name in {@code visits.channel}. */
  public String code() {
    return code;
  }
}
