package io.footfall.parquet;

/** A selection of a batch's rows: {@code count} indexes, from {@code from} on. */
public final class Rows {
  final int[] indexes;
  final int from;
  final int count;

  public Rows(int[] indexes, int from, int count) {
    this.indexes = indexes;
    this.from = from;
    this.count = count;
  }
}
