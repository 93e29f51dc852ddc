package io.footfall.figures;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives many threads at once the figures of the latest state, without holding up an import. */
public interface FigureSource extends AutoCloseable {
  /**
   * What there is to choose from.
   *
   * @param version changes with each finished import
   * @param firstDay null while there is no hit, as is the last
   * @param lastDay passes over the days after tomorrow, unless there are no others
   * @param daysOfSites the first and last day of each site, chosen likewise
   */
  record State(
      String version,
      ZoneId timezone,
      List<String> sites,
      @Nullable LocalDate firstDay,
      @Nullable LocalDate lastDay,
      Map<String, Period> daysOfSites) {

    static State of(Tables tables) throws SQLException {
      Scope all = new Scope(tables, null, null);
      ListMultimap<String, LocalDate> bySite = ArrayListMultimap.create();
      all.read(
          "SELECT site, day FROM stats_daily",
          row -> bySite.put(row.getString(1), row.getObject(2, LocalDate.class)));
      ZoneId zone = tables.settings().timezone();
      Period span = bySite.isEmpty() ? null : span(bySite.values(), zone);
      return new State(
          tables.version(),
          zone,
          all.sites(),
          span == null ? null : span.first(),
          span == null ? null : span.last(),
          Maps.toMap(bySite.keySet(), site -> span(bySite.get(site), zone)));
    }

    /** One line from a wrong clock must not pull the latest days away from the real ones. */
    private static Period span(Collection<LocalDate> days, ZoneId zone) {
      LocalDate tomorrow = LocalDate.now(zone).plusDays(1);
      List<LocalDate> likely = days.stream().filter(day -> !day.isAfter(tomorrow)).toList();
      return Period.range(Collections.min(days), Collections.max(likely.isEmpty() ? days : likely));
    }
  }

  /** To be closed after use. It waits while too many are open, so no thread may hold two. */
  Tables tables() throws IOException, SQLException;

  State state() throws IOException, SQLException;

  /** As {@link #tables}. */
  default Figures open(Selection selection) throws IOException, SQLException {
    Tables tables = tables();
    try {
      return new Figures(tables, selection);
    } catch (SQLException | RuntimeException e) {
      tables.close();
      throw e;
    }
  }

  @Override
  void close() throws IOException, SQLException;
}
