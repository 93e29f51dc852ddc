package io.footfall.flume;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.flume.Context;
import org.apache.flume.annotations.Disposable;
import org.apache.flume.channel.file.FileChannel;
import org.apache.flume.channel.file.LogFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Flume's file channel refuses to start for good if a crash has torn its last record. This one cuts
 * that record off first. Its transaction never committed, so the sender still has the events.
 */
@Disposable
public final class MendingFileChannel extends FileChannel {
  private static final Logger LOG = LoggerFactory.getLogger(MendingFileChannel.class);
  private static final String LOG_PREFIX = "log-";

  private List<Path> dataFolders = List.of();

  @Override
  public void configure(Context context) {
    super.configure(context);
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

  private static void mendNewestLog(Path folder) throws IOException {
    // Flume's own lock, since a record that another agent is writing looks torn too.
    try (RandomAccessFile lock =
            new RandomAccessFile(folder.resolve("in_use.lock").toFile(), "rw");
        Stream<Path> files = Files.list(folder)) {
      OptionalLong newest =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.matches(LOG_PREFIX + "\\d+"))
              .mapToLong(name -> Long.parseLong(name.substring(LOG_PREFIX.length())))
              .max();
      if (newest.isPresent() && lock.getChannel().tryLock() != null) {
        mend(folder.resolve(LOG_PREFIX + newest.getAsLong()));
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
