package io.footfall.mapreduce;

import io.footfall.clickstream.DaySurvey;
import io.footfall.clickstream.VisitCutter;
import io.footfall.parquet.BatchReader;
import io.footfall.steps.Assignment;
import io.footfall.steps.ClickstreamStep;
import io.footfall.table.Hits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.mapreduce.Job;

/**
 * The clickstream job: some days of hits in; {@code pageviews}, {@code visits} and {@code
 * visitor_days} out.
 *
 * <p>The shuffle carries blocks of activities, keyed by a share of one day's visitors. A reducer
 * sorts each share as the threads do, on disk where it must, so no visitor has to fit in memory.
 */
final class ClickstreamJob {
  /** Most hits are no page views, so a reducer can take the output of several mappers. */
  private static final int MAPPERS_PER_REDUCER = 4;

  private ClickstreamJob() {}

  static void run(Submission submission, Assignment assignment, Set<LocalDate> days)
      throws IOException {
    long shareBytes = Math.max(1, submission.taskBytes() * MAPPERS_PER_REDUCER / Pieces.DENSITY);
    Pieces pieces = new Pieces(submission.taskBytes());
    List<Plan.Day> planned = new ArrayList<>();
    int shares = 0;
    long allBytes = 0;
    assignment.progress().begin("Sites", days.size());
    for (LocalDate day : days) {
      List<Path> hits = assignment.transaction().files(Hits.TABLE, day::equals);
      long bytes = 0;
      for (Path file : hits) {
        bytes += pieces.add(file, planned.size(), /* isNew= */ false);
      }
      int count = (int) (1 + bytes / shareBytes);
      try (BatchReader reader = new BatchReader(Hits.TABLE)) {
        DaySurvey survey = ClickstreamStep.survey(assignment.settings(), hits, reader);
        planned.add(new Plan.Day(day.toEpochDay(), survey, shares, count));
      }
      shares += count;
      allBytes += bytes;
      assignment.progress().advance(1);
    }
    Job job = submission.job();
    job.setMapperClass(ActivityMapper.class);
    job.setMapOutputKeyClass(IntWritable.class);
    job.setMapOutputValueClass(ActivityBlock.class);
    job.setReducerClass(VisitReducer.class);
    job.setNumReduceTasks((int) (1 + allBytes / shareBytes));
    submission.run(pieces.tasks(), null, planned, VisitCutter.OUTPUT);
  }
}
