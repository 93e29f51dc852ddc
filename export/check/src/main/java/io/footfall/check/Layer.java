package io.footfall.check;

/** The comparisons that a check makes, in the order of the data's way. */
public enum Layer {
  FILES("files", "file"),
  LINES("ledger and lines", "line"),
  VISITORS("hits and visitors", "day"),
  VISITS("page views and visits", "day"),
  STATISTICS("statistics and detail", "row"),
  HIVE("Hive and warehouse", "row"),
  MYSQL("MySQL and warehouse", "row");

  private final String title;
  private final String unit;

  Layer(String title, String unit) {
    this.title = title;
    this.unit = unit;
  }

  public String title() {
    return title;
  }

  /** What is counted as compared. */
  String unit(long count) {
    return count == 1 ? unit : unit + "s";
  }
}
