package io.footfall.mapreduce;

import io.footfall.clickstream.VisitCutter;
import io.footfall.parquet.BatchWriter;
import io.footfall.settings.Settings;
import io.footfall.steps.ActivitySorter;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Sorts each share's activities and cuts them into visits. */
final class VisitReducer extends Reducer<IntWritable, ActivityBlock, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Path spills = TemporaryFolders.create(TemporaryFolders.ofJava(), "footfall-sort-");
    try {
      TaskSupport.run(context, (task, writer) -> reduceAll(context, task, writer, spills));
    } finally {
      TemporaryFolders.delete(spills);
    }
  }

  private void reduceAll(Context context, TaskSupport task, BatchWriter writer, Path spills)
      throws IOException, InterruptedException {
    Plan plan = task.plan();
    Settings settings = plan.settings().parse();
    ActivitySorter sorter =
        new ActivitySorter(
            spills,
            context.getConfiguration().getInt("footfall.sort.rows", ActivitySorter.USUAL_ROWS));
    while (context.nextKey()) {
      int share = context.getCurrentKey().get();
      LocalDate day =
          LocalDate.ofEpochDay(
              plan.days().stream()
                  .filter(one -> share < one.firstShare() + one.shares())
                  .findFirst()
                  .orElseThrow()
                  .epochDay());
      for (ActivityBlock block : context.getValues()) {
        block.appendTo(sorter.room());
      }
      VisitCutter cutter =
          new VisitCutter(
              settings,
              batch -> {
                writer.write(batch, day);
                task.count("Rows of " + batch.table().name(), batch.rows());
              });
      sorter.drainTo(cutter::accept);
      cutter.finish();
      writer.finish();
    }
  }
}
