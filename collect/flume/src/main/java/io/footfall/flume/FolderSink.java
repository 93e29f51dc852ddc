package io.footfall.flume;

import static java.util.Objects.requireNonNull;

import io.footfall.collect.LandedFormat;
import io.footfall.follow.PrivateFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import org.apache.flume.Context;
import org.apache.flume.Event;
import org.apache.flume.EventDeliveryException;
import org.apache.flume.Transaction;
import org.apache.flume.conf.Configurable;
import org.apache.flume.sink.AbstractSink;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lands events in a local folder. Unlike Flume's own sinks, it has each batch on the disk before
 * the channel lets go of it.
 */
public final class FolderSink extends AbstractSink implements Configurable {
  private static final Logger LOG = LoggerFactory.getLogger(FolderSink.class);
  private static final int BATCH = 100;

  private record Output(String name, FileOutputStream stream, Instant opened) {}

  private Path folder = Path.of("");
  private long rollSeconds;
  private long rollBytes;
  private @Nullable Output output;
  private long written;

  @Override
  public void configure(Context context) {
    folder = Path.of(requireNonNull(context.getString("folder"), "folder must be set"));
    rollSeconds = context.getLong("rollInterval", 300L);
    rollBytes = context.getLong("rollSize", 128L << 20);
  }

  @Override
  public Status process() throws EventDeliveryException {
    if (output != null
        && (written >= rollBytes
            || output.opened().plusSeconds(rollSeconds).isBefore(Instant.now()))) {
      closeOutput();
    }
    Transaction transaction = getChannel().getTransaction();
    transaction.begin();
    try {
      boolean any = landBatch();
      transaction.commit();
      return any ? Status.READY : Status.BACKOFF;
    } catch (IOException | RuntimeException e) {
      transaction.rollback();
      // The file may end in a torn record, so the retry goes to another.
      closeOutput();
      throw new EventDeliveryException("Cannot deliver to " + folder, e);
    } finally {
      transaction.close();
    }
  }

  @Override
  public synchronized void stop() {
    closeOutput();
    super.stop();
  }

  private boolean landBatch() throws IOException {
    Event event = getChannel().take();
    if (event == null) {
      return false;
    }
    Output file = output == null ? openOutput() : output;
    LandedSerializer serializer = new LandedSerializer(file.stream());
    for (int count = 1; event != null; event = count++ < BATCH ? getChannel().take() : null) {
      serializer.write(event);
    }
    file.stream().getFD().sync();
    // Asked by name, so that this fails if the file was deleted or moved under us.
    written = Files.size(openPath(file.name()));
    return true;
  }

  private Output openOutput() throws IOException {
    Instant now = Instant.now();
    String name = now.toEpochMilli() + "-" + UUID.randomUUID() + ".landed";
    PrivateFiles.createFolder(folder);
    Output opened = new Output(name, PrivateFiles.create(openPath(name)), now);
    output = opened;
    written = 0;
    PrivateFiles.syncFolder(folder);
    return opened;
  }

  private void closeOutput() {
    Output file = output;
    output = null;
    try {
      if (file != null) {
        file.stream().close();
        if (written > 0) {
          Files.move(openPath(file.name()), folder.resolve(file.name()));
        } else {
          // The channel still has its batch, and each retry on a full disk would leave another.
          Files.delete(openPath(file.name()));
        }
      }
    } catch (IOException e) {
      LOG.info("Cannot close a file in {}; an import reads it all the same.", folder, e);
    }
  }

  private Path openPath(String name) {
    return folder.resolve(name + LandedFormat.OPEN_SUFFIX);
  }
}
