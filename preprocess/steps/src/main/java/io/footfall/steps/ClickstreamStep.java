package io.footfall.steps;

import io.footfall.Recipe;
import io.footfall.clickstream.DaySurvey;
import io.footfall.clickstream.VisitCutter;
import io.footfall.parquet.BatchReader;
import io.footfall.settings.Settings;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import io.footfall.table.Table;
import io.footfall.table.Visits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Rebuilds {@code pageviews}, {@code visits} and {@code visitor_days} for the days that are stale.
 */
public final class ClickstreamStep {
  private ClickstreamStep() {}

  public static void run(Assignment assignment, Engine engine) throws IOException {
    Transaction transaction = assignment.transaction();
    String recipe =
        Recipe.of(transaction.recipe(Hits.TABLE), VisitCutter.recipe(assignment.settings()));
    NavigableSet<LocalDate> expired = transaction.expiredDays();
    if (!expired.isEmpty() && !recipe.equals(transaction.recipe(Visits.TABLE))) {
      assignment
          .progress()
          .notice(
              "The new settings or rules do not reach %s, whose detail has expired."
                  .formatted(Expiry.describe(expired)));
    }
    Set<LocalDate> days = new TreeSet<>();
    for (Table table : VisitCutter.OUTPUT) {
      days.addAll(transaction.takeStale(table, recipe, day -> day));
    }
    days.removeIf(day -> transaction.files(Hits.TABLE, day::equals).isEmpty());
    if (!days.isEmpty()) {
      engine.cutVisits(days);
    }
  }

  /** Passes over one day's hits, unless the settings say all that it would show. */
  public static DaySurvey survey(Settings settings, List<Path> hits, BatchReader reader)
      throws IOException {
    DaySurvey.Builder survey = new DaySurvey.Builder(settings);
    if (survey.needsHits()) {
      for (Path file : hits) {
        reader.read(file, DaySurvey.INPUT, survey::add);
      }
    }
    return survey.build();
  }
}
