package io.footfall.figures;

import com.google.common.base.Splitter;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The key figures, each a sum or one sum divided by another, beside those of the period before. */
enum Headline {
  VISITORS("Visitors", Panel.Type.COUNT, "visitors", null),
  VISITS("Visits", Panel.Type.COUNT, "visits", null),
  PAGEVIEWS("Page views", Panel.Type.COUNT, "pageviews", null),
  BOUNCE_RATE("Bounce rate", Panel.Type.RATE, "bounces", "visits"),
  MEAN_VISIT("Mean visit", Panel.Type.SECONDS, "duration_seconds", "visits"),
  HITS("Hits", Panel.Type.COUNT, "hits", null),
  BANDWIDTH("Bandwidth", Panel.Type.BYTES, "bytes", null),
  BOT_RATE("Hits by bots", Panel.Type.RATE, "bot_hits", "hits"),
  ERRORS("Errors", Panel.Type.COUNT, "client_errors+server_errors", null),
  ERROR_RATE("Error rate", Panel.Type.RATE, "client_errors+server_errors", "hits");

  private final String label;
  private final Panel.Type type;
  private final String amount;
  private final @Nullable String divisor;

  Headline(String label, Panel.Type type, String amount, @Nullable String divisor) {
    this.label = label;
    this.type = type;
    this.amount = amount;
    this.divisor = divisor;
  }

  static Sheet make(Figures figures, Options options) throws SQLException {
    Tally before = options.compare() ? figures.earlier() : null;
    Sheet sheet =
        new Sheet()
            .column("figure", "Figure", Panel.Type.TEXT)
            .column("value", "Value", Panel.Type.MEAN)
            .column("before", "Before", Panel.Type.MEAN)
            .column("change", "Change", Panel.Type.RATE)
            .note(options.compare() ? figures.comparison() : null)
            .note(options.compare() ? figures.gapsInComparison() : null);
    for (Headline figure : shown(figures.selection())) {
      Number now = figure.of(figures.now());
      Number then = before == null ? null : figure.of(before);
      Sheet.Line line =
          sheet
              .line()
              .add(figure.name().toLowerCase(Locale.ROOT), figure.label)
              .add(now, figure.type.format(now))
              .add(then, before == null ? "" : figure.type.format(then));
      if (now == null || then == null) {
        line.add(null, "");
      } else {
        figure.addChange(line, then.doubleValue(), now.doubleValue());
      }
    }
    return sheet;
  }

  /** A filter shows the figures that it is about, which spares most views a pass over the hits. */
  private static Set<Headline> shown(Selection selection) {
    if (selection.has(Dimension.Level.HIT)) {
      return EnumSet.range(HITS, ERROR_RATE);
    }
    boolean ofClient =
        selection.filters().stream().anyMatch(filter -> filter.by() == Dimension.CLIENT);
    return EnumSet.range(VISITORS, ofClient || !selection.needsDetail() ? ERROR_RATE : MEAN_VISIT);
  }

  private @Nullable Number of(Tally tally) throws SQLException {
    long sum = 0;
    for (String column : Splitter.on('+').split(amount)) {
      sum += tally.total(column);
    }
    if (divisor == null) {
      return sum;
    }
    return Quantities.ratio(sum, tally.total(divisor));
  }

  private void addChange(Sheet.Line line, double then, double now) {
    if (type == Panel.Type.RATE) {
      line.add(now - then, Quantities.points(now - then));
    } else {
      line.add(then == 0 ? null : now / then - 1, Quantities.change(then, now));
    }
  }
}
