package io.footfall.hdfs;

import com.google.common.util.concurrent.Uninterruptibles;
import io.footfall.FootfallException;
import io.footfall.UsageException;
import io.footfall.store.WriterLock;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataOutputStream;
import org.apache.hadoop.ipc.RemoteException;

/**
 * A lock on HDFS: its file, held open for writing. HDFS lets one client do that at a time, and
 * passes the lease on once its holder has been silent for a minute.
 */
final class LeaseLock implements WriterLock {
  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(1);
  private static final Pattern TAKEN =
      Pattern.compile(".*\\.(AlreadyBeingCreated|RecoveryInProgress)Exception");

  private final HadoopPath file;
  private final HdfsDataOutputStream held;

  private LeaseLock(HadoopPath file, HdfsDataOutputStream held) {
    this.file = file;
    this.held = held;
  }

  static LeaseLock acquire(HadoopPath file, Runnable onWait) throws IOException {
    for (int tries = 0; ; tries++) {
      Optional<FSDataOutputStream> opened = file.call(hadoop -> tryToOpen(file, hadoop));
      if (opened.isPresent()) {
        if (opened.get() instanceof HdfsDataOutputStream held) {
          return new LeaseLock(file, held);
        }
        opened.get().close();
        Files.delete(file);
        throw new UsageException(
            "Cannot keep a data folder at %s: a commit needs locks and atomic renames; use HDFS or a local disk."
                .formatted(file.getParent()));
      }
      if (tries == 0) {
        onWait.run();
      }
      Uninterruptibles.sleepUninterruptibly(BETWEEN_TRIES);
    }
  }

  private static Optional<FSDataOutputStream> tryToOpen(HadoopPath file, FileSystem hadoop)
      throws IOException {
    try {
      return Optional.of(
          hadoop.exists(file.hadoop())
              ? hadoop.append(file.hadoop())
              : hadoop.create(file.hadoop(), false));
    } catch (org.apache.hadoop.fs.FileAlreadyExistsException anotherWasFirst) {
      return Optional.empty();
    } catch (RemoteException e) {
      if (TAKEN.matcher(e.getClassName()).matches()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public void confirm() throws IOException {
    // The name node takes a new length from the holder of the lease alone.
    file.run(
        hadoop -> {
          try {
            held.hsync(EnumSet.of(HdfsDataOutputStream.SyncFlag.UPDATE_LENGTH));
          } catch (RemoteException e) {
            throw new FootfallException(
                "Cannot write to %s: HDFS no longer gives this run its lock, as after a long pause; run again."
                    .formatted(file.getParent()),
                e);
          }
        });
  }

  @Override
  public void removeTraces() {
    // The empty file stays, since deleting it could take the lock from the next holder.
  }

  @Override
  public void close() throws IOException {
    file.run(hadoop -> held.close());
  }
}
