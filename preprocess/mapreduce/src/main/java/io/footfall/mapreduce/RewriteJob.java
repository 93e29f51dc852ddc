package io.footfall.mapreduce;

import static java.util.Objects.requireNonNull;

import io.footfall.steps.HitRewriter;
import io.footfall.table.Hits;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** The part of cleaning that writes stored hits again. */
final class RewriteJob {
  static final class RewriteMapper extends Mapper<LongWritable, Text, NullWritable, NullWritable> {
    @Override
    protected void map(LongWritable offset, Text taskNumber, Context context)
        throws IOException, InterruptedException {
      TaskSupport.run(
          context,
          (task, writer) -> {
            Plan plan = task.plan();
            try (HitRewriter rewriter =
                new HitRewriter(
                    requireNonNull(plan.changes()),
                    task.key(),
                    task.enricher(plan),
                    plan.settings().parse().timezone(),
                    writer)) {
              for (Plan.Piece piece : plan.tasks().get(Integer.parseInt(taskNumber.toString()))) {
                rewriter.rewrite(
                    new HitRewriter.Input(task.resolve(piece.file()), piece.isNew()),
                    piece.index(),
                    piece.count());
                context.progress();
              }
            }
          });
    }
  }

  private RewriteJob() {}

  static void run(Submission submission, List<HitRewriter.Input> files, HitRewriter.Changes changes)
      throws IOException {
    Pieces pieces = new Pieces(submission.taskBytes());
    for (HitRewriter.Input file : files) {
      pieces.add(file.file(), 0, file.isNew());
    }
    submission.job().setMapperClass(RewriteMapper.class);
    submission.run(pieces.tasks(), changes, List.of(), List.of(Hits.TABLE));
  }
}
