package io.footfall.clean;

/**
 * What became of the lines that were read. Each is counted exactly once.
 *
 * @param withheld those that were undone or erased, or that came late for an expired day
 */
public record LineAccount(
    long hits, long rejected, long skipped, long alreadyImported, long pending, long withheld) {
  public static final LineAccount NONE = new LineAccount(0, 0, 0, 0, 0);

  public LineAccount(long hits, long rejected, long skipped, long alreadyImported, long pending) {
    this(hits, rejected, skipped, alreadyImported, pending, 0);
  }

  public long read() {
    return hits + rejected + skipped + alreadyImported + pending + withheld;
  }

  /** This account, with some of its hits withheld after all. */
  public LineAccount withhold(long lines) {
    return plus(new LineAccount(-lines, 0, 0, 0, 0, lines));
  }

  public LineAccount plus(LineAccount other) {
    return new LineAccount(
        hits + other.hits,
        rejected + other.rejected,
        skipped + other.skipped,
        alreadyImported + other.alreadyImported,
        pending + other.pending,
        withheld + other.withheld);
  }
}
