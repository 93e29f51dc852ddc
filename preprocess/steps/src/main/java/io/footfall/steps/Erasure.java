package io.footfall.steps;

import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.clean.LineAccount;
import io.footfall.history.ErasedClient;
import io.footfall.history.History;
import io.footfall.history.Removal;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Takes a client out of hits and rejects, and has later imports withhold its lines. The account is
 * of the hits and rejects that went.
 */
public final class Erasure implements Revision {
  private final String client;
  private final boolean evenIfProxy;

  public Erasure(String client, boolean evenIfProxy) {
    this.client = client;
    this.evenIfProxy = evenIfProxy;
  }

  @Override
  public LineAccount apply(Assignment assignment, Engine engine) throws IOException {
    Transaction transaction = assignment.transaction();
    History history = new History(transaction.before());
    ErasedClient erased = ErasedClient.of(client, assignment.key());
    if (!erased.isAddress() && !history.erased().contains(erased) && !hasHits(erased, assignment)) {
      // Any word would do as a name, and would be struck from every line that has it.
      throw new UsageException(
          "Cannot erase \"%s\": it is no IP address, and no hit has it as its client; give one client as hits.ip spells it."
              .formatted(client));
    }
    assignment.progress().begin("Searching", Progress.UNKNOWN);
    Survey survey = Survey.of(assignment, new Removal(List.of(), List.of(erased)), file -> true);
    if (survey.forwarded() > 0 && !evenIfProxy) {
      throw new UsageException(
          "Cannot erase %s: it is a proxy, and the hits of others that it passed on (%d) would go too; add --proxy if they should."
              .formatted(client, survey.forwarded()));
    }
    new StoredLines(assignment, engine).update(survey);
    history.erase(erased);
    history.save(transaction);
    transaction.purge(path -> true);
    return new LineAccount(survey.hits(), survey.rejects(), 0, 0, 0);
  }

  private static boolean hasHits(ErasedClient client, Assignment assignment) throws IOException {
    AtomicBoolean found = new AtomicBoolean();
    TableScan.run(
        assignment,
        Hits.TABLE,
        List.of(Hits.CLIENT_HASH),
        file -> true,
        (day, hits) -> {
          if (Arrays.stream(hits.numbers(Hits.CLIENT_HASH).values(), 0, hits.rows())
              .anyMatch(hash -> hash == client.hash())) {
            found.set(true);
          }
        });
    return found.get();
  }
}
