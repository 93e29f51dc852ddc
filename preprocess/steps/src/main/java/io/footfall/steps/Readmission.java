package io.footfall.steps;

import io.footfall.UsageException;
import io.footfall.clean.LineAccount;
import io.footfall.history.ErasedClient;
import io.footfall.history.History;
import java.io.IOException;

/** Lets later imports count an erased client's new lines, as when its address has a new holder. */
public final class Readmission implements Revision {
  private final String client;

  public Readmission(String client) {
    this.client = client;
  }

  @Override
  public LineAccount apply(Assignment assignment, Engine engine) throws IOException {
    History history = new History(assignment.transaction().before());
    if (!history.readmit(ErasedClient.of(client, assignment.key()))) {
      throw new UsageException(
          "Cannot lift the erasure of %s: there is none; check its spelling.".formatted(client));
    }
    new StoredLines(assignment, engine).update(Survey.NOTHING);
    history.save(assignment.transaction());
    return LineAccount.NONE;
  }
}
