package io.footfall.mapreduce;

import com.google.common.base.Throwables;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.store.Disk;
import io.footfall.store.TemporaryFolders;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** Submits a job, shows its progress, and words its failure. */
record JobWatch(String name, Job job, Path failures) {
  static final String SHOWS_COUNTERS = "footfall.show.counters";

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
  private static final int STEPS = 100;

  void submitAndWait(Progress progress) throws IOException {
    progress.begin(name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1), STEPS);
    AtomicBoolean over = new AtomicBoolean();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (!over.get()) {
                    kill();
                  }
                }));
    boolean succeeded;
    try {
      job.submit();
      for (int shown = 0; !job.isComplete(); Thread.sleep(BETWEEN_LOOKS.toMillis())) {
        float part =
            job.getNumReduceTasks() == 0
                ? job.mapProgress()
                : (job.mapProgress() + job.reduceProgress()) / 2;
        progress.advance((int) (part * STEPS) - shown);
        shown = (int) (part * STEPS);
      }
      succeeded = job.isSuccessful();
      if (job.getConfiguration().getBoolean(SHOWS_COUNTERS, false)) {
        progress.notice("Job " + job.getJobID() + ", " + name + ":");
        Objects.toString(job.getCounters(), "")
            .lines()
            .forEach(line -> progress.notice(line.replace("\t", "  ")));
      }
    } catch (IOException | InterruptedException | ClassNotFoundException e) {
      throw notRun(e);
    } finally {
      over.set(true);
    }
    if (!succeeded) {
      // After a signal the job was killed on purpose, and HDFS may be closed.
      TemporaryFolders.requireRunning();
      throw new FootfallException(
          "Cannot finish, as the MapReduce job for %s (%s) failed: %s; mend that and run again."
              .formatted(name, job.getJobID(), cause()));
    }
  }

  private FootfallException notRun(Exception failure) {
    Throwable root = Throwables.getRootCause(failure);
    boolean down =
        Throwables.getCausalChain(failure).stream()
            .anyMatch(
                cause ->
                    cause instanceof SocketException
                        || cause instanceof UnknownHostException
                        || cause instanceof SocketTimeoutException);
    return new FootfallException(
        down
            ? "Cannot run the MapReduce job for %s: YARN or its job history server does not answer (%s); start it, or check hadoop.conf_dir."
                .formatted(name, gist(failure.getMessage()))
            : "Cannot run the MapReduce job for %s: %s; check hadoop.queue and the cluster's settings."
                .formatted(name, gist(root.getMessage())),
        failure);
  }

  /** What a task of ours said, else what YARN did. */
  private String cause() throws IOException {
    List<Path> said = Disk.visibleFiles(failures);
    if (!said.isEmpty()) {
      return gist(Files.readString(said.get(0)));
    }
    try {
      String logs =
          "see yarn logs -applicationId " + job.getJobID().toString().replace("job", "application");
      return gist(job.getStatus().getFailureInfo()) + " (" + logs + ")";
    } catch (InterruptedException e) {
      throw notRun(e);
    }
  }

  private void kill() {
    try {
      job.killJob();
    } catch (IOException | IllegalStateException notRunning) {
      // The next run removes whatever it writes.
    }
  }

  private static String gist(@Nullable String message) {
    return message == null || message.isBlank()
        ? "no cause is given"
        : Printable.firstLine(message.replaceFirst("; For more details.*", ""));
  }
}
