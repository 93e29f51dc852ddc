package io.footfall.schedule;

import static io.footfall.schedule.Step.CATCH_UP;
import static io.footfall.schedule.Step.CHECK;
import static io.footfall.schedule.Step.CLEAN;
import static io.footfall.schedule.Step.CLICKSTREAM;
import static io.footfall.schedule.Step.COPY;
import static io.footfall.schedule.Step.EXPORT;
import static io.footfall.schedule.Step.MAIL;
import static io.footfall.schedule.Step.MERGE;
import static io.footfall.schedule.Step.REPORT;
import static io.footfall.schedule.Step.STATISTICS;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Locale;

/** The graph of steps, which Azkaban's flows and {@code footfall run} both follow. */
public enum Flow {
  HOURLY(CLEAN, CLICKSTREAM, STATISTICS, EXPORT),
  DAILY(CATCH_UP, CHECK, MERGE, REPORT, MAIL, COPY);

  private final ImmutableList<Step> steps;

  Flow(Step... steps) {
    this.steps = ImmutableList.copyOf(steps);
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Each comes after those that it needs. */
  public List<Step> steps() {
    return steps;
  }

  /** The steps that no other needs. */
  List<Step> ends() {
    return steps.stream()
        .filter(step -> steps.stream().noneMatch(other -> other.needs().contains(step)))
        .toList();
  }

  /** A step and all before it. */
  public List<Step> through(Step last) {
    return steps.subList(0, steps.indexOf(last) + 1);
  }

  public List<Step> after(Step step) {
    return steps.subList(steps.indexOf(step) + 1, steps.size());
  }

  /** What a run does once its tables are committed: both flows' deliveries, without the upkeep. */
  public static List<Step> deliveries() {
    return ImmutableList.<Step>builder()
        .addAll(HOURLY.after(STATISTICS))
        .addAll(DAILY.after(MERGE))
        .build();
  }
}
