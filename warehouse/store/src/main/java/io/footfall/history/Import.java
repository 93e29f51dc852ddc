package io.footfall.history;

import org.jspecify.annotations.Nullable;

/**
 * The lines that one run took from one log, and what they were at the time.
 *
 * @param number counts the imports of a data folder, from 1
 * @param days null if there was no hit
 */
public record Import(
    int number,
    long epochSecond,
    String file,
    LineRange range,
    long lines,
    long hits,
    long rejects,
    @Nullable Days days,
    boolean undone) {

  /** How many days had hits, and the first and last of them as epoch days. */
  public record Days(int count, long first, long last) {}

  Import asUndone() {
    return new Import(number, epochSecond, file, range, lines, hits, rejects, days, true);
  }
}
