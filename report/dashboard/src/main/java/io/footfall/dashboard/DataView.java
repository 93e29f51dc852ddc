package io.footfall.dashboard;

import io.footfall.figures.FigureSource;
import io.footfall.figures.Panel;
import io.footfall.figures.Panel.Column;
import io.footfall.figures.Scope;
import io.footfall.figures.Tables;
import io.footfall.history.History;
import io.footfall.history.Import;
import io.footfall.store.Snapshot;
import io.footfall.table.FieldType;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the figures came from: what was imported, what was rejected, and how long it took. */
final class DataView {
  static final String ID = "data";
  static final String TITLE = "Data";
  static final String NOTE =
      "These tables are about the whole warehouse, whatever the site, days and filters.";
  static final List<String> PANELS = List.of("imports", "rejects", "steps");

  /** Reads one row more than is shown, if there is one. */
  @FunctionalInterface
  private interface Rows {
    List<List<@Nullable Object>> read(Snapshot state, List<Column> columns)
        throws IOException, SQLException;
  }

  private final Tables tables;
  private final int limit;

  private DataView(Tables tables, int limit) {
    this.tables = tables;
    this.limit = limit;
  }

  static List<Panel> panels(FigureSource source, List<String> ids, int limit, Jobs.Job job)
      throws IOException, SQLException {
    try (Tables tables = source.tables()) {
      job.stopsBy(tables::cancel);
      DataView view = new DataView(tables, limit);
      List<Panel> panels = new ArrayList<>();
      for (String id : ids) {
        panels.add(
            switch (id) {
              case "imports" -> view.imports();
              case "rejects" -> view.rejects();
              default -> view.steps();
            });
      }
      return panels;
    }
  }

  private Panel imports() throws IOException, SQLException {
    return panel(
        "imports",
        "Imports",
        null,
        List.of(
            new Column("file", "File", Panel.Type.TEXT),
            new Column("number", "Number", Panel.Type.TEXT),
            new Column("time", "Time", Panel.Type.TIME),
            new Column("first_day", "First day", Panel.Type.DAY),
            new Column("last_day", "Last day", Panel.Type.DAY),
            new Column("status", "Status", Panel.Type.TEXT),
            new Column("lines", "Lines", Panel.Type.COUNT),
            new Column("hits", "Hits", Panel.Type.COUNT),
            new Column("rejects", "Rejects", Panel.Type.COUNT)),
        (state, columns) -> {
          History history = new History(state);
          List<List<@Nullable Object>> rows = new ArrayList<>();
          for (int number = history.count(); number > 0 && rows.size() <= limit; number--) {
            rows.add(describe(history.get(number)));
          }
          return rows;
        });
  }

  private List<@Nullable Object> describe(Import taken) {
    Import.Days days = taken.days();
    return Arrays.<@Nullable Object>asList(
        taken.file(),
        (long) taken.number(),
        time(taken.epochSecond()),
        days == null ? null : LocalDate.ofEpochDay(days.first()).toString(),
        days == null ? null : LocalDate.ofEpochDay(days.last()).toString(),
        taken.undone() ? "undone" : "kept",
        taken.lines(),
        taken.hits(),
        taken.rejects());
  }

  /** The lines themselves stay out, since their queries may hold tokens. */
  private Panel rejects() throws IOException, SQLException {
    String sql =
        """
        SELECT file, reason, min(line_number)::BIGINT, count(*) FROM rejects
        GROUP BY 1, 2 ORDER BY 4 DESC, 1, 2 LIMIT %d
        """;
    return panel(
        "rejects",
        "Rejected lines",
        "To read the lines, run: footfall sql \"select * from rejects\"",
        List.of(
            new Column("file", "File", Panel.Type.TEXT),
            new Column("reason", "Reason", Panel.Type.TEXT),
            new Column("first_line", "First at line", Panel.Type.TEXT),
            new Column("lines", "Lines", Panel.Type.COUNT)),
        (state, columns) -> query(sql, columns));
  }

  private Panel steps() throws IOException, SQLException {
    String sql =
        """
        SELECT step, engine, epoch(run_time)::BIGINT, duration_ms, sum(row_count)::BIGINT FROM runs
        GROUP BY run_time, step_number, step, engine, duration_ms
        ORDER BY run_time DESC, step_number, step, duration_ms LIMIT %d
        """;
    return panel(
        "steps",
        "Step times",
        null,
        List.of(
            new Column("step", "Step", Panel.Type.TEXT),
            new Column("engine", "Engine", Panel.Type.TEXT),
            new Column("run_time", "Run", Panel.Type.TIME),
            new Column("duration_ms", "Duration", Panel.Type.MILLIS),
            new Column("rows", "Rows written", Panel.Type.COUNT)),
        (state, columns) -> query(sql, columns));
  }

  private Panel panel(
      String id, String title, @Nullable String note, List<Column> columns, Rows reader)
      throws IOException, SQLException {
    Snapshot state = tables.snapshot();
    if (state == null) {
      String reason = "MySQL holds no record of imports; serve the warehouse to see this.";
      return new Panel(id, title, columns, List.of(), false, null, reason);
    }
    List<List<@Nullable Object>> rows = reader.read(state, columns);
    Panel shown = Panel.of(id, title, columns, rows.stream().limit(limit).toList());
    return new Panel(
        id, title, columns, shown.rows(), rows.size() > limit, rows.isEmpty() ? null : note, null);
  }

  private List<List<@Nullable Object>> query(String sql, List<Column> columns) throws SQLException {
    return new Scope(tables, null, null)
        .query(
            sql.formatted(limit + 1),
            found -> {
              List<@Nullable Object> values = new ArrayList<>();
              for (Column column : columns) {
                Object value = found.getObject(values.size() + 1);
                values.add(
                    value instanceof Long second && column.type() == Panel.Type.TIME
                        ? time(second)
                        : value);
              }
              return values;
            });
  }

  private String time(long epochSecond) {
    return FieldType.TIME_TEXT.format(
        Instant.ofEpochSecond(epochSecond).atZone(tables.settings().timezone()));
  }
}
