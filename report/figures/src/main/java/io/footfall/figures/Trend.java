package io.footfall.figures;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Totals over time, with a point for each hour, day or month that has a hit. */
public record Trend(ChronoUnit unit, List<Point> points) {
  /** {@code start} is in the warehouse's zone. */
  public record Point(
      LocalDateTime start, long pageviews, long visits, long clientErrors, long serverErrors) {
    Point plus(Point other) {
      return new Point(
          start,
          pageviews + other.pageviews,
          visits + other.visits,
          clientErrors + other.clientErrors,
          serverErrors + other.serverErrors);
    }
  }
}
