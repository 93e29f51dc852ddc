package io.footfall.threads;

import io.footfall.Workers;
import io.footfall.enrich.Enricher;
import io.footfall.parquet.BatchWriter;
import io.footfall.steps.Assignment;
import io.footfall.steps.Engine;
import io.footfall.steps.HitRewriter;
import io.footfall.steps.LineSink;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Runs the steps on the threads of this machine. */
public final class ThreadEngine implements Engine {
  private final Assignment assignment;

  public ThreadEngine(Assignment assignment) {
    this.assignment = assignment;
  }

  @Override
  public String name() {
    return "threads";
  }

  @Override
  public LineSink startCleaning(Enricher enricher) {
    return new CleanerPool(
        assignment.threads(), assignment.settings(), enricher, assignment.transaction());
  }

  @Override
  public void rewrite(List<HitRewriter.Input> files, HitRewriter.Changes changes, Enricher enricher)
      throws IOException {
    Queue<HitRewriter.Input> waiting = new ConcurrentLinkedQueue<>(files);
    assignment.progress().begin("Rebuilding", files.size());
    Workers.runOnEach(
        assignment.threads(),
        () -> {
          try (BatchWriter writer = new BatchWriter(assignment.transaction()::newFile);
              HitRewriter rewriter =
                  new HitRewriter(
                      changes,
                      assignment.key(),
                      enricher,
                      assignment.settings().timezone(),
                      writer)) {
            for (HitRewriter.Input file = waiting.poll(); file != null; file = waiting.poll()) {
              rewriter.rewrite(file, 0, 1);
              assignment.progress().advance(1);
            }
            writer.finish();
          }
        });
  }

  @Override
  public void cutVisits(Set<LocalDate> days) throws IOException {
    new VisitWorkers(assignment.transaction(), assignment.settings(), assignment.threads())
        .run(days, assignment.progress());
  }
}
