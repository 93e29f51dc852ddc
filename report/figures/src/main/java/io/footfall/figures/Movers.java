package io.footfall.figures;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** The pages, sources and countries that gained or lost most. */
final class Movers {
  private static final List<Panels> WATCHED =
      List.of(Panels.PAGES, Panels.CHANNELS, Panels.REFERRERS, Panels.CAMPAIGNS, Panels.COUNTRIES);
  private static final int DAYS_OF_A_WEEK = 7;

  /** So that one kind cannot fill the table, each gets at most this part of the rows. */
  private static final double SHARE_OF_A_KIND = 0.3;

  private record Move(
      Dimension what,
      @Nullable String name,
      String text,
      @Nullable String site,
      long now,
      long before) {}

  private Movers() {}

  static Sheet make(Figures figures, Options options) throws SQLException {
    Tally now = figures.now();
    Tally before = figures.earlier();
    if (before == null) {
      now = figures.tally(lastWholeDays(figures.hoursWithHits()));
      before = figures.tally(now.days.previous());
    }
    List<Move> moves = new ArrayList<>();
    int each = (int) Math.ceil(SHARE_OF_A_KIND * options.limit());
    boolean more = false;
    for (Panels panel : WATCHED) {
      List<Move> found = moves(figures, (TopTable) panel.maker, now.scope, before.scope, each + 1);
      found.stream().limit(each).forEach(moves::add);
      more |= found.size() > each;
    }
    moves.sort(Comparator.comparingLong(move -> -Math.abs(move.now - move.before)));
    Sheet sheet =
        new Sheet()
            .column("what", "What", Panel.Type.TEXT)
            .column("name", "Name", Panel.Type.TEXT)
            .column("now", "Now", Panel.Type.COUNT)
            .column("before", "Before", Panel.Type.COUNT)
            .column("change", "Change", Panel.Type.COUNT)
            .note(
                "%s against %s. Pages count page views, the others visits."
                    .formatted(now.days, before.days))
            .note(figures.gapsInComparison());
    for (Move move : moves) {
      long change = move.now - move.before;
      Sheet.Line line =
          sheet
              .line()
              .add(move.what.id(), move.what.heading)
              .add(move.name, move.text)
              .add(move.now)
              .add(move.before)
              .add(change, String.format(Locale.US, "%+,d", change))
              .filter(move.what, move.name);
      if (move.site != null) {
        line.filter(Dimension.SITE, move.site);
      }
    }
    sheet.more(more);
    return sheet.cut(options.limit());
  }

  /**
   * Up to a week, with as many days before it. A log that ends at noon must not pass for a loss.
   */
  private static Period lastWholeDays(NavigableSet<LocalDateTime> hours) {
    if (!hours.isEmpty()) {
      Period whole =
          Period.range(
              hours.first().plusHours(23).toLocalDate(), hours.last().minusHours(23).toLocalDate());
      long length = Math.min(DAYS_OF_A_WEEK, whole.length() / 2);
      if (length > 0) {
        return Period.range(whole.last().minusDays(length - 1), whole.last());
      }
    }
    throw new Unavailable(
        "There are no earlier days to compare with, and fewer than two whole ones.");
  }

  private static List<Move> moves(
      Figures figures, TopTable table, Scope now, Scope before, int limit) throws SQLException {
    List<TopTable.Key> labels = table.labels(figures);
    String columns = TopTable.columns(labels);
    String sums =
        "SELECT %1$s, sum(%2$s) AS amount FROM %3$s WHERE %4$s GROUP BY %1$s"
            .formatted(
                columns, table.measures().get(0).amount, table.statistic(), table.condition());
    List<Move> moves = new ArrayList<>();
    now.tables.run(
        """
        SELECT %1$s, sum(later), sum(earlier)
        FROM (
          SELECT %1$s, amount AS later, 0 AS earlier FROM (%2$s) a
          UNION ALL SELECT %1$s, 0, amount FROM (%3$s) b
        ) m
        GROUP BY %1$s HAVING sum(later) <> sum(earlier)
        ORDER BY abs(sum(later) - sum(earlier)) DESC, %4$s LIMIT %5$s
        """
            .formatted(
                columns, now.expand(sums), before.expand(sums), TopTable.inOrder(labels), limit),
        row ->
            moves.add(
                new Move(
                    labels.get(0).dimension(),
                    row.getString(1),
                    TopTable.text(labels, 0, row),
                    labels.size() > 1 ? row.getString(2) : null,
                    row.getLong(labels.size() + 1),
                    row.getLong(labels.size() + 2))));
    return moves;
  }
}
