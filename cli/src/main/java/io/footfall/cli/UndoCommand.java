package io.footfall.cli;

import com.google.common.collect.Range;
import io.footfall.UsageException;
import io.footfall.clean.LineAccount;
import io.footfall.steps.Undo;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Takes imports back. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(
    name = "undo",
    description = "Take an import back for good. Later imports leave its lines out.")
final class UndoCommand implements Callable<Integer> {
  private static final Pattern NUMBERS = Pattern.compile("([1-9]\\d{0,8})(?:-([1-9]\\d{0,8}))?");

  @ParentCommand private Footfall footfall;

  @Parameters(
      paramLabel = "NUMBER",
      arity = "1..*",
      description = "As footfall imports lists it, or a range such as 4-9.")
  private List<String> numbers;

  @Override
  public Integer call() throws IOException, SQLException {
    Undo undo = new Undo(numbers.stream().map(UndoCommand::range).toList());
    LineAccount removed = Revising.run(footfall.workspace(), "undo an import of", undo);
    footfall.console().out().println("Took back " + Revising.hitsAndRejects(removed) + ".");
    return 0;
  }

  private static Range<Integer> range(String text) {
    Matcher range = NUMBERS.matcher(text);
    if (range.matches()) {
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first <= last) {
        return Range.closed(first, last);
      }
    }
    throw new UsageException(
        "Cannot undo \"%s\": give a number that footfall imports lists, or a range such as 4-9."
            .formatted(text));
  }
}
