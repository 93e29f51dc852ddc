package io.footfall.cli;

import io.footfall.cli.ResultRows.Cell;
import io.footfall.history.History;
import io.footfall.history.Import;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Lists the imports of the state that was last committed. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(
    name = "imports",
    description = "List what was imported, with the numbers that undo takes.")
final class ImportsCommand implements Callable<Integer> {
  private static final int SHOWN = 100;
  private static final List<String> COLUMNS =
      List.of(
          "number",
          "time",
          "lines",
          "hits",
          "rejects",
          "days",
          "first_day",
          "last_day",
          "undone",
          "file");

  @ParentCommand private Footfall footfall;

  @Option(names = "--all", description = "List more than the last " + SHOWN + ".")
  private boolean all;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private ResultFormat format = ResultFormat.TABLE;

  @Override
  public Integer call() throws IOException, SQLException {
    History history = new History(footfall.workspace().existingState("list the imports of"));
    int first = all ? 1 : Math.max(1, history.count() - SHOWN + 1);
    List<Import> imports = new ArrayList<>();
    for (int number = first; number <= history.count(); number++) {
      imports.add(history.get(number));
    }
    if (first > 1) {
      footfall
          .console()
          .err()
          .println("These are the last " + SHOWN + "; --all lists the rest too.");
    }
    format.print(
        CellRows.of(COLUMNS, imports.stream().map(ImportsCommand::row).iterator()),
        footfall.console().out());
    return 0;
  }

  private static List<Cell> row(Import taken) {
    Import.Days days = taken.days();
    return Stream.of(
            taken.number(),
            LocalDateTime.ofEpochSecond(taken.epochSecond(), 0, ZoneOffset.UTC),
            taken.lines(),
            taken.hits(),
            taken.rejects(),
            days == null ? 0 : days.count(),
            days == null ? null : LocalDate.ofEpochDay(days.first()),
            days == null ? null : LocalDate.ofEpochDay(days.last()),
            taken.undone(),
            taken.file())
        .map(ResultRows::cell)
        .toList();
  }
}
