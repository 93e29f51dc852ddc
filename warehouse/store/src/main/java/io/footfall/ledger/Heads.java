package io.footfall.ledger;

import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A map by head, which is the hash of a log's first line. The upper half covers the line's start.
 * The lower half covers all of it, or is zero if the line had no end and may have grown since.
 */
public final class Heads<V> {
  private static final long LOWER_HALF = 0xFFFF_FFFFL;

  private final NavigableMap<Long, V> values = new TreeMap<>();

  static long ofUnendedLine(long hashOfStart) {
    return hashOfStart & ~LOWER_HALF;
  }

  static long ofEndedLine(long hashOfStart, long hash) {
    return ofUnendedLine(hashOfStart) | (hash & LOWER_HALF) | 1;
  }

  public void put(long head, V value) {
    values.put(head, value);
  }

  V putIfAbsent(long head, V value) {
    return values.computeIfAbsent(head, absent -> value);
  }

  /** The values of all heads that could be of the same line. */
  public List<V> like(long head) {
    long unended = ofUnendedLine(head);
    return head == unended
        ? List.copyOf(values.subMap(unended, true, unended | LOWER_HALF, true).values())
        : Stream.of(values.get(head), values.get(unended)).filter(Objects::nonNull).toList();
  }
}
