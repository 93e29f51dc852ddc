package io.footfall.figures;

import java.util.List;

/** A top table, ready to show. The first heading is that of the labels. */
public record Ranking(String title, List<String> headings, List<Row> rows) {
  /** {@code weight} is the row's rank value as a part of the first row's, from 0 to 1. */
  public record Row(String label, List<String> values, double weight) {}
}
