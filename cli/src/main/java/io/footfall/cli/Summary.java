package io.footfall.cli;

import com.google.errorprone.annotations.FormatMethod;
import io.footfall.Printable;
import io.footfall.clean.LineAccount;
import io.footfall.figures.Figures;
import io.footfall.figures.Quantities;
import io.footfall.figures.Ranking;
import io.footfall.figures.TopTable;
import io.footfall.figures.Totals;
import io.footfall.settings.Settings;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text that closes a run: what became of each line, and the headline figures. */
final class Summary {
  private static final int TOP_ROWS = 5;
  private static final int LONGEST_LABEL = 64;

  private final StringBuilder text = new StringBuilder();

  private Summary() {}

  static String of(
      LineAccount account, @Nullable Figures figures, Settings settings, @Nullable Path report)
      throws SQLException {
    Summary summary = new Summary();
    summary.addAccount(account);
    if (figures != null) {
      summary.addTotals(figures.totals(), settings.timezone());
      summary.addRanking(figures.ranking(TopTable.PAGES, TOP_ROWS));
      summary.addRanking(figures.ranking(TopTable.REFERRERS, TOP_ROWS));
    }
    if (report != null) {
      summary.line("\nReport: %s", Printable.of(report.toString()));
    }
    return summary.text.toString();
  }

  private void addAccount(LineAccount account) {
    line("Lines read %20s", Quantities.count(account.read()));
    addCount("hits", account.hits(), "");
    addCount("rejected", account.rejected(), "see: footfall sql \"select * from rejects\"");
    addCount("skipped", account.skipped(), "blank lines and comments");
    addCount("already imported", account.alreadyImported(), "");
    addCount("withheld", account.withheld(), "undone, erased, or late for an expired day");
    addCount("pending", account.pending(), "unfinished; a later run reads the rest");
  }

  private void addCount(String label, long count, String hint) {
    line("  %-16s %12s  %s", label, Quantities.count(count), count == 0 ? "" : hint);
  }

  private void addTotals(Totals totals, ZoneId zone) {
    line("\n%s, %s", totals.title(), totals.period(zone));
    List<Totals.Figure> figures = totals.headline();
    int half = figures.size() / 2;
    for (int i = 0; i < half; i++) {
      Totals.Figure left = figures.get(i);
      Totals.Figure right = figures.get(half + i);
      line(
          "  %-16s %12s      %-13s %13s", left.label(), left.value(), right.label(), right.value());
    }
    String caution = totals.caution();
    if (caution != null) {
      line("\n%s", caution.replace(". ", ".\n"));
    }
  }

  private void addRanking(Ranking ranking) {
    if (!ranking.rows().isEmpty()) {
      line("\n%s, by %s", ranking.title(), ranking.headings().get(1).toLowerCase(Locale.ROOT));
      ranking
          .rows()
          .forEach(
              row ->
                  line(
                      "  %11s  %s", row.values().get(0), Printable.of(row.label(), LONGEST_LABEL)));
    }
  }

  @FormatMethod
  private void line(String format, Object... values) {
    text.append(String.format(Locale.US, format, values).stripTrailing()).append('\n');
  }
}
