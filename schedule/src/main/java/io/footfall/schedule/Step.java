package io.footfall.schedule;

import java.util.Locale;

/** One job of a {@link Flow}. None takes a time: each does whatever is outstanding. */
public enum Step {
  CLEAN,
  CLICKSTREAM,
  STATISTICS,
  EXPORT,
  /** All steps of {@link Flow#HOURLY}, as one job. */
  CATCH_UP,
  CHECK,
  MERGE,
  REPORT,
  MAIL,
  /** Copies the business tables. Nothing waits for it, so their database holds back no mail. */
  COPY;

  /** The name of the job in Azkaban, and for {@code footfall step}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
