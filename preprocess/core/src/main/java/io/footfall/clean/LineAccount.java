package io.footfall.clean;

/** What became of the lines that were read. Each is counted exactly once. */
public record LineAccount(
    long hits, long rejected, long skipped, long alreadyImported, long pending) {
  public static final LineAccount NONE = new LineAccount(0, 0, 0, 0, 0);

  public long read() {
    return hits + rejected + skipped + alreadyImported + pending;
  }

  public LineAccount plus(LineAccount other) {
    return new LineAccount(
        hits + other.hits,
        rejected + other.rejected,
        skipped + other.skipped,
        alreadyImported + other.alreadyImported,
        pending + other.pending);
  }
}
