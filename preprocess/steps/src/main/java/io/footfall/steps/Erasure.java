package io.footfall.steps;

import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.clean.LineAccount;
import io.footfall.history.ErasedClient;
import io.footfall.history.History;
import io.footfall.history.Removal;
import io.footfall.net.AddressMask;
import io.footfall.net.Addresses;
import io.footfall.settings.Settings;
import io.footfall.store.Transaction;
import io.footfall.table.Hits;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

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
    String doubt = doubt(assignment.settings());
    if (doubt != null && !history.erased().contains(erased) && !hasHits(erased, assignment)) {
      throw new UsageException(
          "Cannot erase \"%s\": %s, and no hit has it as its client; give one client as its log spells it."
              .formatted(client, doubt));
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

  /** Why the text may be no client at all, and so strike the lines of others. */
  private @Nullable String doubt(Settings settings) {
    InetAddress address = Addresses.parse(client);
    if (address == null) {
      return "it is no IP address";
    }
    return settings.privacy().maskIp() && AddressMask.network(address).first().equals(address)
        ? "it is what masking leaves of a network"
        : null;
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
