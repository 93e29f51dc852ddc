package io.footfall.steps;

import io.footfall.clean.LineAccount;
import io.footfall.history.History;
import io.footfall.history.Removal;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.util.List;

/** Makes all hits again by today's rules, and so every other table. Its account is of rejects. */
public final class Rebuild implements ExplicitRebuild {
  @Override
  public LineAccount apply(Assignment assignment, Engine engine) throws IOException {
    Transaction transaction = assignment.transaction();
    StoredLines stored = new StoredLines(assignment, engine);
    LineAccount retried = stored.retryRejects();
    Removal erased = new Removal(List.of(), new History(transaction.before()).erased());
    Survey survey = Survey.of(assignment, erased, transaction::isNew);
    stored.rewriteHits(day -> true, erased);
    stored.removeRejects(survey);
    return survey.withholdFrom(retried);
  }
}
