package io.footfall.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A lock that the operating system holds on a file. */
final class LocalLock implements WriterLock {
  private final Path root;
  private final FileChannel channel;

  /** The highest folder that was made to hold the lock, if any. */
  private final @Nullable Path created;

  private LocalLock(Path root, FileChannel channel, @Nullable Path created) {
    this.root = root;
    this.channel = channel;
    this.created = created;
  }

  static LocalLock acquire(Path root, Runnable onWait) throws IOException {
    while (true) {
      Path created = null;
      for (Path folder = root;
          folder != null && !Files.exists(folder);
          folder = folder.getParent()) {
        created = folder;
      }
      Disk.createPrivateFolder(root);
      FileChannel channel =
          FileChannel.open(
              root.resolve(DataFolder.LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        onWait.run();
        channel.lock();
      }
      if (channel.size() == 0) {
        return new LocalLock(root, channel, created);
      }
      channel.close();
    }
  }

  @Override
  public void confirm() {
    // It lasts as long as the process.
  }

  @Override
  public void removeTraces() throws IOException {
    Path file = root.resolve(DataFolder.LOCK);
    Disk.deleteWithEmptyFolders(file, created == null ? root : requireNonNull(created.getParent()));
    // Those who wait for the deleted file see by its size that they must start again.
    channel.write(ByteBuffer.allocate(1));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
