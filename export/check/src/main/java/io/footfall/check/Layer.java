package io.footfall.check;

/** The comparisons that a check makes, in the order of the data's way. */
public enum Layer {
  FILES("files", "files"),
  LINES("ledger and lines", "lines"),
  VISITORS("hits and visitors", "days"),
  VISITS("page views and visits", "days"),
  STATISTICS("statistics and detail", "rows"),
  HIVE("Hive and warehouse", "rows"),
  MYSQL("MySQL and warehouse", "rows");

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
  public String unit() {
    return unit;
  }
}
