package io.footfall.figures;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives many threads at once the figures of the latest state, without holding up an import. */
public interface FigureSource extends AutoCloseable {
  /**
   * What there is to choose from.
   *
   * @param version changes with each finished import
   * @param firstDay null while there is no hit, as is the last
   * @param lastDay passes over the days after tomorrow, unless there are no others
   */
  record State(
      String version,
      ZoneId timezone,
      List<String> sites,
      @Nullable LocalDate firstDay,
      @Nullable LocalDate lastDay) {

    static State of(Tables tables) throws SQLException {
      Scope all = new Scope(tables, null, null);
      List<LocalDate> days = all.days();
      // One line from a wrong clock must not pull the latest days away from the real ones.
      LocalDate tomorrow = LocalDate.now(tables.settings().timezone()).plusDays(1);
      List<LocalDate> likely = days.stream().filter(day -> !day.isAfter(tomorrow)).toList();
      return new State(
          tables.version(),
          tables.settings().timezone(),
          all.sites(),
          days.isEmpty() ? null : days.get(0),
          days.isEmpty() ? null : Iterables.getLast(likely.isEmpty() ? days : likely));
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
