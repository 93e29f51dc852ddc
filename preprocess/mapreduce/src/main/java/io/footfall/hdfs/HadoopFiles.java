package io.footfall.hdfs;

import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.store.WriterLock;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.URI;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/**
 * One of Hadoop's file systems as a {@code java.nio} one, so that the ledger, the commit and the
 * Parquet code are the same on HDFS as on a local disk.
 */
public final class HadoopFiles extends FileSystem implements WriterLock.Provider {
  /** Something that is done to a file. */
  @FunctionalInterface
  interface Operation<T> {
    T on(org.apache.hadoop.fs.FileSystem hadoop) throws IOException;
  }

  /** An {@link Operation} with no result. */
  @FunctionalInterface
  interface Action {
    void on(org.apache.hadoop.fs.FileSystem hadoop) throws IOException;
  }

  private static final HadoopProvider PROVIDER = new HadoopProvider();

  private final org.apache.hadoop.fs.FileSystem hadoop;

  private HadoopFiles(org.apache.hadoop.fs.FileSystem hadoop) {
    this.hadoop = hadoop;
  }

  /** As for Hadoop's own commands, the path in the URI is not percent-encoded. */
  public static Path path(String uri, Configuration conf) {
    try {
      org.apache.hadoop.fs.Path parsed = new org.apache.hadoop.fs.Path(uri);
      return new HadoopFiles(parsed.getFileSystem(conf)).getPath("/" + parsed.toUri().getPath());
    } catch (IOException | IllegalArgumentException e) {
      throw new FootfallException(
          "Cannot use %s: %s; check the URI, and hadoop.conf_dir or HADOOP_CONF_DIR."
              .formatted(uri, e.getMessage()),
          e);
    }
  }

  /** Runs an operation, and gives its failure the type that {@link Files} promises. */
  <T> T call(HadoopPath path, Operation<T> operation) throws IOException {
    try {
      return operation.on(hadoop);
    } catch (IOException failure) {
      IOException cause =
          failure instanceof RemoteException remote ? remote.unwrapRemoteException() : failure;
      if (cause instanceof FileSystemException) {
        throw cause;
      }
      if (cause instanceof FileNotFoundException) {
        throw new NoSuchFileException(path.toString());
      }
      if (cause instanceof org.apache.hadoop.fs.FileAlreadyExistsException) {
        throw new FileAlreadyExistsException(path.toString());
      }
      if (cause instanceof org.apache.hadoop.fs.PathIsNotEmptyDirectoryException) {
        throw new DirectoryNotEmptyException(path.toString());
      }
      // Unchecked, or Files.exists would take a server that is down for a missing file.
      throw new FootfallException(explain(path, cause), cause);
    }
  }

  URI uri() {
    return hadoop.getUri();
  }

  private String explain(HadoopPath path, IOException cause) {
    if (cause instanceof SocketException
        || cause instanceof InterruptedIOException
        || cause instanceof EOFException) {
      return "Cannot reach HDFS at %s: its name node does not answer; start it, or check the URI."
          .formatted(uri());
    }
    return "Cannot use %s, as HDFS says: %s; %s."
        .formatted(
            path,
            Printable.firstLine(cause),
            cause instanceof AccessControlException
                ? "log in as a user who has access"
                : "mend that and run again");
  }

  @Override
  public WriterLock lock(Path file, Runnable onWait) throws IOException {
    return LeaseLock.acquire((HadoopPath) file, onWait);
  }

  @Override
  public FileSystemProvider provider() {
    return PROVIDER;
  }

  @Override
  public Path getPath(String first, String... more) {
    return new HadoopPath(this, Path.of(first, more));
  }

  @Override
  public void close() {
    // Hadoop shares its clients, and closes them when the process ends.
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return Set.of("basic");
  }

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    throw new UnsupportedOperationException();
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }
}
