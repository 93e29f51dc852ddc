package io.footfall.mapreduce;

import static java.util.Objects.requireNonNullElseGet;

import io.footfall.FootfallException;
import io.footfall.Workers;
import io.footfall.batch.BatchSink;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.settings.Settings;
import io.footfall.steps.LineBlock;
import io.footfall.steps.LineSink;
import io.footfall.store.Disk;
import io.footfall.store.TemporaryFolders;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/**
 * The cleaning job: new lines in, {@code hits} and {@code rejects} out.
 *
 * <p>The driver gathers the lines that the ledger finds new in one sequence file. Unlike the logs
 * it is always splittable, within the nodes' reach, and safe from rotation while tasks are retried.
 */
final class CleaningJob implements LineSink {
  static final class CleanMapper
      extends Mapper<NullWritable, NewLines, NullWritable, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      TaskSupport.run(
          context,
          (task, writer) -> {
            Plan plan = task.plan();
            Settings settings = plan.settings().parse();
            // In a YARN container, Java's temporary folder is the task's own.
            BatchSink sink = writer.cleanedSink(settings.timezone(), TemporaryFolders.ofJava());
            Cleaner cleaner = new Cleaner(settings, task.enricher(plan), sink);
            while (context.nextKeyValue()) {
              context.getCurrentValue().emptyInto(cleaner);
            }
            task.report(cleaner.finish());
          });
    }
  }

  private static final String INPUT = "lines";

  private final Submission submission;
  private final FSDataOutputStream input;
  private final SequenceFile.Writer writer;
  private final Queue<LineBlock> spareBlocks = new ConcurrentLinkedQueue<>();

  /** Writes while the logs are being read. */
  private final Workers appender = new Workers(1, 8);

  private long lines;

  CleaningJob(Submission submission) throws IOException {
    this.submission = submission;
    // Written directly, since on a local disk Hadoop would add a file of checksums.
    this.input =
        new FSDataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(submission.folder().resolve(INPUT))),
            null);
    this.writer =
        SequenceFile.createWriter(
            submission.job().getConfiguration(),
            SequenceFile.Writer.stream(input),
            SequenceFile.Writer.keyClass(NullWritable.class),
            SequenceFile.Writer.valueClass(NewLines.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE));
  }

  @Override
  public LineBlock emptyBlock() {
    return requireNonNullElseGet(spareBlocks.poll(), LineBlock::new);
  }

  @Override
  public void clean(LineBlock block, Cleaner.Log log) throws IOException {
    appender.submit(
        () -> {
          if (block.lines() > 0) {
            lines += block.lines();
            writer.append(NullWritable.get(), new NewLines(block, log));
          }
          spareBlocks.add(block);
        });
  }

  @Override
  public LineAccount finish() throws IOException {
    appender.awaitAll();
    close();
    if (lines == 0) {
      return LineAccount.NONE;
    }
    Job job = submission.job();
    job.setInputFormatClass(SequenceFileInputFormat.class);
    job.setMapperClass(CleanMapper.class);
    FileInputFormat.setInputPaths(job, submission.file(INPUT));
    long splitBytes = submission.splitBytes(input.getPos());
    FileInputFormat.setMinInputSplitSize(job, splitBytes);
    FileInputFormat.setMaxInputSplitSize(job, splitBytes);
    Path output = submission.run(List.of(), null, List.of(), List.of(Hits.TABLE, Rejects.TABLE));

    LineAccount account = LineAccount.NONE;
    for (Path file : Disk.visibleFiles(output.resolve(TaskSupport.ACCOUNTS))) {
      account = account.plus(Disk.readJson(file, LineAccount.class));
    }
    if (account.read() != lines) {
      throw new FootfallException(
          "Cannot trust the cleaning job: it accounts for %d of %d lines; check the cluster's output committer."
              .formatted(account.read(), lines));
    }
    return account;
  }

  @Override
  public void close() throws IOException {
    try (input) {
      appender.close();
      writer.close();
    }
  }
}
