package io.footfall.store;

import static io.footfall.store.WatchedFiles.unwrap;

import com.google.common.collect.Iterators;
import io.footfall.store.WatchedFiles.Change;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/** The operations of {@link WatchedFiles}. */
final class WatchedProvider extends FileSystemProvider {
  private static final FileSystemProvider LOCAL = FileSystems.getDefault().provider();

  private final WatchedFiles files;
  private final WatchedFiles.Watcher watcher;

  WatchedProvider(WatchedFiles files, WatchedFiles.Watcher watcher) {
    this.files = files;
    this.watcher = watcher;
  }

  /** Each write is two changes, so that a fault can leave half of it. */
  @Override
  public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
    watcher.before(Change.CREATE);
    return new FilterOutputStream(LOCAL.newOutputStream(unwrap(path), options)) {
      @Override
      public void write(byte[] bytes, int from, int length) throws IOException {
        watcher.before(Change.WRITE);
        out.write(bytes, from, length / 2);
        watcher.before(Change.WRITE);
        out.write(bytes, from + length / 2, length - length / 2);
      }
    };
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (options.contains(StandardOpenOption.WRITE)) {
      watcher.before(Change.CREATE);
    }
    return LOCAL.newByteChannel(unwrap(path), options, attributes);
  }

  @Override
  public void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
    if (Files.notExists(unwrap(path))) {
      watcher.before(Change.CREATE);
    }
    LOCAL.createDirectory(unwrap(path), attributes);
  }

  @Override
  public void delete(Path path) throws IOException {
    watcher.before(Change.DELETE);
    LOCAL.delete(unwrap(path));
  }

  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    watcher.before(Change.MOVE);
    LOCAL.move(unwrap(from), unwrap(to), options);
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) throws IOException {
    watcher.before(Change.CREATE);
    LOCAL.copy(unwrap(from), unwrap(to), options);
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    DirectoryStream<Path> entries = LOCAL.newDirectoryStream(unwrap(folder), filter);
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return Iterators.transform(entries.iterator(), files::wrap);
      }

      @Override
      public void close() throws IOException {
        entries.close();
      }
    };
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    LOCAL.checkAccess(unwrap(path), modes);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return LOCAL.readAttributes(unwrap(path), type, options);
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    return LOCAL.readAttributes(unwrap(path), names, options);
  }

  @Override
  public <V extends FileAttributeView> V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return LOCAL.getFileAttributeView(unwrap(path), type, options);
  }

  @Override
  public boolean isSameFile(Path left, Path right) throws IOException {
    return LOCAL.isSameFile(unwrap(left), unwrap(right));
  }

  @Override
  public boolean isHidden(Path path) throws IOException {
    return LOCAL.isHidden(unwrap(path));
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    return LOCAL.getFileStore(unwrap(path));
  }

  @Override
  public String getScheme() {
    return "watched";
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }
}
