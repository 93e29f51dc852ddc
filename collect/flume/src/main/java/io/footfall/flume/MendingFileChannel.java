package io.footfall.flume;

import static org.apache.flume.channel.file.FileChannelConfiguration.DEFAULT_MINIMUM_REQUIRED_SPACE;
import static org.apache.flume.channel.file.FileChannelConfiguration.MINIMUM_REQUIRED_SPACE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flume.ChannelException;
import org.apache.flume.Context;
import org.apache.flume.Event;
import org.apache.flume.annotations.Disposable;
import org.apache.flume.channel.file.FileChannel;
import org.apache.flume.channel.file.LogFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Flume's file channel refuses to start for good if a crash has torn its last record. This one cuts
 * that record off first. Its transaction never committed, so the sender still has the events.
 *
 * <p>Below {@code minimumRequiredSpace}, Flume's also refuses to start and to give events, so it
 * could never free a disk that it has filled. This one refuses only to take more.
 */
@Disposable
public final class MendingFileChannel extends FileChannel {
  private static final Logger LOG = LoggerFactory.getLogger(MendingFileChannel.class);
  private static final String LOG_PREFIX = "log-";
  private static final int LOGS_ALWAYS_KEPT = 2;

  private List<Path> dataFolders = List.of();
  private long requiredSpace;

  @Override
  public void configure(Context context) {
    requiredSpace = context.getLong(MINIMUM_REQUIRED_SPACE, DEFAULT_MINIMUM_REQUIRED_SPACE);
    Context lenient = new Context(context.getParameters());
    lenient.put(MINIMUM_REQUIRED_SPACE, "0");
    super.configure(lenient);
    dataFolders =
        Arrays.stream(context.getString("dataDirs", "").split(","))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .map(Path::of)
            .toList();
  }

  @Override
  public synchronized void start() {
    for (Path folder : dataFolders) {
      try {
        if (Files.isDirectory(folder)) {
          mendNewestLog(folder);
        }
      } catch (IOException | OverlappingFileLockException e) {
        LOG.info("Cannot check {} for a torn record.", folder, e);
      }
    }
    super.start();
  }

  @Override
  public void put(Event event) {
    for (Path folder : dataFolders) {
      if (folder.toFile().getUsableSpace() < requiredSpace) {
        deleteDeliveredLogs(folder);
        throw new ChannelException("its disk has under " + (requiredSpace >> 20) + " MiB free");
      }
    }
    super.put(event);
  }

  /** Whether it runs and holds no event, not even one that a sink is delivering. */
  boolean isEmpty() {
    return isOpen() && getDepth() == 0;
  }

  /** Flume's throws if it could not start, which would hide the reason. */
  @Override
  public synchronized void stop() {
    if (isOpen()) {
      super.stop();
    }
  }

  /**
   * Flume deletes a delivered log at the second checkpoint after it, and makes none while nothing
   * is put or taken. It has no public way to ask for one.
   */
  private void deleteDeliveredLogs(Path folder) {
    try {
      if (isEmpty() && logNumbers(folder).size() > LOGS_ALWAYS_KEPT) {
        Field log = FileChannel.class.getDeclaredField("log");
        Method checkpoint = log.getType().getDeclaredMethod("writeCheckpoint", Boolean.class);
        log.setAccessible(true);
        checkpoint.setAccessible(true);
        checkpoint.invoke(log.get(this), true);
      }
    } catch (IOException | ReflectiveOperationException e) {
      LOG.info("Cannot delete the delivered logs in {}.", folder, e);
    }
  }

  private static List<Long> logNumbers(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches(LOG_PREFIX + "\\d+"))
          .map(name -> Long.parseLong(name.substring(LOG_PREFIX.length())))
          .toList();
    }
  }

  private static void mendNewestLog(Path folder) throws IOException {
    // Flume's own lock, since a record that another agent is writing looks torn too.
    try (RandomAccessFile lock =
        new RandomAccessFile(folder.resolve("in_use.lock").toFile(), "rw")) {
      List<Long> logs = logNumbers(folder);
      if (!logs.isEmpty() && lock.getChannel().tryLock() != null) {
        mend(folder.resolve(LOG_PREFIX + Collections.max(logs)));
      }
    }
  }

  private static void mend(Path log) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "rw")) {
      for (long start = 0; file.read() == LogFile.OP_RECORD; start = file.getFilePointer()) {
        if (!skipWholeRecord(file)) {
          file.seek(start);
          file.write(LogFile.OP_EOF);
          file.getFD().sync();
          LOG.info("Cut a torn record off {} at byte {}.", log, start);
          return;
        }
      }
    }
  }

  /** A record ends in a zero, its empty footer. The space that it is written into has none. */
  private static boolean skipWholeRecord(RandomAccessFile file) throws IOException {
    byte[] length = new byte[Integer.BYTES];
    if (file.read(length) < length.length || length[0] < 0) {
      return false;
    }
    file.seek(file.getFilePointer() + ByteBuffer.wrap(length).getInt() - 1);
    return file.read() == 0;
  }
}
