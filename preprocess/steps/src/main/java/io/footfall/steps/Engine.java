package io.footfall.steps;

import io.footfall.enrich.Enricher;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Threads or MapReduce: does the heavy work of the steps, and adds its files to the transaction.
 */
public interface Engine {
  /** Opens MapReduce, as {@link Part#HADOOP} provides it. */
  interface MapReduceProvider {
    Engine open(Assignment assignment, Map<String, String> environment) throws IOException;
  }

  String name();

  /** Where new lines go to become {@code hits} and {@code rejects}. */
  LineSink startCleaning(Enricher enricher) throws IOException;

  /** Writes files of hits again, each by {@link HitRewriter}. */
  void rewrite(List<HitRewriter.Input> files, HitRewriter.Changes changes, Enricher enricher)
      throws IOException;

  /** Fills some days of {@code pageviews}, {@code visits} and {@code visitor_days}. */
  void cutVisits(Set<LocalDate> days) throws IOException;
}
