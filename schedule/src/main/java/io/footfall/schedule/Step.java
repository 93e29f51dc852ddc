package io.footfall.schedule;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Locale;

/**
 * One job of a {@link Flow}, with the steps that it needs. None takes a time: each does whatever is
 * outstanding.
 */
public enum Step {
  CLEAN,
  CLICKSTREAM(CLEAN),
  STATISTICS(CLICKSTREAM),
  EXPORT(STATISTICS),
  /** All steps of {@link Flow#HOURLY}, as one job. */
  CATCH_UP,
  CHECK(CATCH_UP),
  MERGE(CHECK),
  REPORT(CHECK),
  /** A period that has been mailed is no longer due, so its report must be written first. */
  MAIL(REPORT),
  /** Copies the business tables. */
  COPY(CHECK);

  private final ImmutableList<Step> needs;

  Step(Step... needs) {
    this.needs = ImmutableList.copyOf(needs);
  }

  /** The steps whose failure holds this one back. */
  public List<Step> needs() {
    return needs;
  }

  /** The name of the job in Azkaban, and for {@code footfall step}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
