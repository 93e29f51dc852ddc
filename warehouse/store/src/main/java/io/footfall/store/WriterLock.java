package io.footfall.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** The right to write to a data folder. The system gives it up when its process dies. */
public interface WriterLock extends Closeable {
  /** A file system that is not the local one, and locks in its own way. */
  interface Provider {
    WriterLock lock(Path file, Runnable onWait) throws IOException;
  }

  /** Waits for the lock; {@code onWait} runs if someone else has it. */
  static WriterLock acquire(Path root, Runnable onWait) throws IOException {
    if (root.getFileSystem() instanceof Provider remote) {
      Disk.createPrivateFolder(root);
      return remote.lock(root.resolve(DataFolder.LOCK), onWait);
    }
    return LocalLock.acquire(root, onWait);
  }

  /** Fails if the lock has passed to another, as a lease does when its holder is long silent. */
  void confirm() throws IOException;

  /** Removes what taking the lock made, after a first run that committed nothing. */
  void removeTraces() throws IOException;
}
