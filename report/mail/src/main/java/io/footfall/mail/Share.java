package io.footfall.mail;

import io.footfall.figures.Quantities;

/** So many bad lines among so many. */
record Share(long part, long whole) {
  static final Share NONE = new Share(0, 0);

  private static final int FEWEST = 10;
  private static final double LEAST_SHARE = 0.01;
  private static final int FACTOR = 3;

  Share plus(Share other) {
    return new Share(part + other.part, whole + other.whole);
  }

  /** What was added to an earlier count. Lines that were taken back cannot make it exceed 100%. */
  Share since(Share earlier) {
    long added = part - earlier.part;
    return new Share(added, Math.max(added, whole - earlier.whole));
  }

  boolean isSharplyAbove(Share usual) {
    return part >= FEWEST && ratio() >= Math.max(LEAST_SHARE, FACTOR * usual.ratio());
  }

  /** As in "40 of 200 hits (20.0%, against 0.5% before)". */
  String against(Share usual, String things) {
    return "%s of %s %s (%s%s)"
        .formatted(
            Quantities.count(part),
            Quantities.count(whole),
            things,
            Quantities.percent(part, whole),
            usual.whole == 0
                ? ""
                : ", against " + Quantities.percent(usual.part, usual.whole) + " before");
  }

  private double ratio() {
    return whole == 0 ? 0 : (double) part / whole;
  }
}
