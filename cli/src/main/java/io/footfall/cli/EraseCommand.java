package io.footfall.cli;

import static io.footfall.cli.ExportCommand.count;

import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.clean.LineAccount;
import io.footfall.duckdb.ExpiredStatistics;
import io.footfall.enrich.HashKey;
import io.footfall.export.Export;
import io.footfall.history.ErasedClient;
import io.footfall.history.Mentions;
import io.footfall.live.LiveChain;
import io.footfall.live.LiveFault;
import io.footfall.settings.Settings;
import io.footfall.steps.Assignment;
import io.footfall.steps.Erasure;
import io.footfall.steps.Landing;
import io.footfall.steps.LandingEraser;
import io.footfall.steps.Readmission;
import io.footfall.store.Locations;
import io.footfall.store.RunLog;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Removes a client. Each stage does whatever is left for it, so repeating finishes the work. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
@Command(
    name = "erase",
    description = "Remove one client from all that Footfall holds. Later imports leave it out.")
final class EraseCommand implements Callable<Integer> {
  private static final String VERB = "erase from";

  @ParentCommand private Footfall footfall;

  @Parameters(
      paramLabel = "CLIENT",
      description = "An IP address, or a host name or token as logged.")
  private String client;

  @Option(
      names = "--proxy",
      description = "Erase a proxy too, with all the hits that it passed on for others.")
  private boolean evenIfProxy;

  @Option(
      names = "--lift",
      description = "Let an erased client's new lines count again. What was erased stays gone.")
  private boolean lift;

  @Override
  public Integer call() throws IOException, SQLException {
    Workspace workspace = footfall.workspace();
    PrintWriter out = workspace.console().out();
    if (lift) {
      Revising.run(workspace, "change", new Readmission(client));
      tellLiveChain(workspace, LiveChain::announce);
      out.println("New lines of " + Printable.of(client) + " count again.");
      return 0;
    }
    Settings settings = workspace.settings(workspace.existingState(VERB));
    LineAccount removed = Revising.run(workspace, VERB, new Erasure(client, evenIfProxy));
    out.println("Erased " + Revising.hitsAndRejects(removed) + ".");
    out.flush();
    try (ProgressBar progress = new ProgressBar(workspace.console())) {
      Attempts attempts = footfall.attempts(progress);
      attempts.run(() -> StoredReports.deleteAll(workspace.folder().root()));
      if (!workspace.folder().snapshot().expiredDays().isEmpty()) {
        attempts.run(
            () ->
                new Chain(workspace, progress, new RunLog()).maintain(this::eraseFromExpiredDays));
      }
      attempts.run(() -> eraseFromLanding(workspace, settings, progress));
      if (settings.mysql() != null) {
        attempts.run(() -> export(workspace, settings, progress));
      }
      attempts.run(() -> tellLiveChain(workspace, LiveChain::erase));
      attempts.finish();
    }
    return 0;
  }

  private void tellLiveChain(Workspace workspace, BiConsumer<LiveChain, LiveChain.Setup> work)
      throws IOException, SQLException {
    try {
      if (Streaming.isSet(workspace.settings(workspace.existingState(VERB)))) {
        Streaming.with(workspace, work);
      }
    } catch (LiveFault e) {
      String rest =
          lift
              ? " The live chain withholds the client until footfall stream starts again."
              : " The live chain may hold the client until you repeat the erase.";
      throw new FootfallException(e.getMessage() + rest, e);
    }
  }

  private void eraseFromExpiredDays(Assignment assignment) throws IOException {
    Transaction transaction = assignment.transaction();
    try {
      ExpiredStatistics.erase(mentions(assignment.key()), transaction);
    } catch (SQLException e) {
      throw new FootfallException(
          "Cannot erase from expired days, as a query failed: " + e.getMessage(), e);
    }
    transaction.purge(path -> true);
  }

  private void eraseFromLanding(Workspace workspace, Settings settings, Progress progress)
      throws IOException, SQLException {
    String location = settings.collect().landing();
    if (location == null) {
      return;
    }
    Console console = workspace.console();
    Path folder = new Locations(settings.hadoop(), console.environment()).resolve(location);
    LandingEraser eraser = new LandingEraser(new Landing(folder));
    // The ledger must see each line as it was logged, to know it again in the log itself.
    RunLog log = new RunLog();
    new Chain(workspace, progress, log).run(any -> List.of());
    log.save(workspace.folder().root());
    try (Transaction lock = workspace.folder().begin(progress)) {
      HashKey key = lock.key(settings.key().read(console.environment()));
      List<Path> left = eraser.erase(mentions(key), progress);
      if (!left.isEmpty()) {
        throw new FootfallException(
            "Cannot finish the erase: the client is still in %s (of %s), which an agent has open or which is damaged; repeat the erase once it is closed, or moved away."
                .formatted(left.get(0), count(left.size(), "landed file")));
      }
    }
  }

  private Mentions mentions(HashKey key) {
    return new Mentions(List.of(ErasedClient.of(client, key)), key);
  }

  private static void export(Workspace workspace, Settings settings, Progress progress)
      throws IOException {
    try {
      RunLog log = new RunLog();
      ExportCommand.export(workspace, settings, Export.Scope.CHANGED_DAYS, progress, log);
      log.save(workspace.folder().root());
    } catch (FootfallException e) {
      throw new FootfallException(
          e.getMessage() + " MySQL may hold the client until you repeat the erase.", e);
    }
  }
}
