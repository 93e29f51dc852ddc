package io.footfall.figures;

/** A column of numbers in a top table: what it sums, and how that reads. */
enum Measure {
  PAGEVIEWS("Page views", "pageviews"),
  VISITS("Visits", "visits"),
  HITS("Hits", "hits"),
  BANDWIDTH("Bandwidth", "bytes"),
  BY_BOTS("By bots", "bot_hits", "hits"),
  BOUNCE_RATE("Bounce rate", "bounces", "visits"),
  MEAN_STAY("Mean stay", "stay_seconds", "stays");

  final String heading;
  final String amount;
  final String divisor;

  Measure(String heading, String amount) {
    this(heading, amount, amount);
  }

  Measure(String heading, String amount, String divisor) {
    this.heading = heading;
    this.amount = amount;
    this.divisor = divisor;
  }

  String format(long sumOfAmount, long sumOfDivisor) {
    return switch (this) {
      case PAGEVIEWS, VISITS, HITS -> Quantities.count(sumOfAmount);
      case BANDWIDTH -> Quantities.size(sumOfAmount);
      case BY_BOTS, BOUNCE_RATE -> Quantities.percent(sumOfAmount, sumOfDivisor);
      case MEAN_STAY -> Quantities.meanDuration(sumOfAmount, sumOfDivisor);
    };
  }
}
