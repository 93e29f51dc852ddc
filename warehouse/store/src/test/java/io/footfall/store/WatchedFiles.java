package io.footfall.store;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.Set;

/** The local file system, with a watcher that sees each change first and may make it fail. */
final class WatchedFiles extends FileSystem implements WriterLock.Provider {
  enum Change {
    CREATE,
    WRITE,
    MOVE,
    DELETE
  }

  interface Watcher {
    void before(Change change) throws IOException;
  }

  private static final FileSystem LOCAL = FileSystems.getDefault();

  private final Watcher watcher;
  private final FileSystemProvider provider;

  WatchedFiles(Watcher watcher) {
    this.watcher = watcher;
    this.provider = new WatchedProvider(this, watcher);
  }

  Path wrap(Path local) {
    return (Path)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Path.class}, new WatchedPath(local));
  }

  static Path unwrap(Path path) {
    return Proxy.isProxyClass(path.getClass())
        ? ((WatchedPath) Proxy.getInvocationHandler(path)).local
        : path;
  }

  private final class WatchedPath implements InvocationHandler {
    private final Path local;

    WatchedPath(Path local) {
      this.local = local;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
      if (method.getName().equals("getFileSystem")) {
        return WatchedFiles.this;
      }
      Object[] plain =
          Arrays.stream(arguments == null ? new Object[0] : arguments)
              .map(argument -> argument instanceof Path path ? unwrap(path) : argument)
              .toArray();
      Object result = method.invoke(local, plain);
      return result instanceof Path path ? wrap(path) : result;
    }
  }

  @Override
  public WriterLock lock(Path file, Runnable onWait) throws IOException {
    WriterLock lock = LocalLock.acquire(unwrap(file).getParent(), onWait);
    return new WriterLock() {
      @Override
      public void confirm() throws IOException {
        lock.confirm();
      }

      @Override
      public void removeTraces() throws IOException {
        watcher.before(Change.DELETE);
        lock.removeTraces();
      }

      @Override
      public void close() throws IOException {
        lock.close();
      }
    };
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public Path getPath(String first, String... more) {
    return wrap(LOCAL.getPath(first, more));
  }

  @Override
  public void close() {
    throw new UnsupportedOperationException();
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
    return LOCAL.getSeparator();
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return Iterables.transform(LOCAL.getRootDirectories(), this::wrap);
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return LOCAL.getFileStores();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return LOCAL.supportedFileAttributeViews();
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
