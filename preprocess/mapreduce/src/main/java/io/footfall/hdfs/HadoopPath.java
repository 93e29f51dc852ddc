package io.footfall.hdfs;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.URI;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/** A path on one of Hadoop's file systems. Its syntax is that of the local path that it holds. */
final class HadoopPath implements Path {
  private final HadoopFiles files;
  private final Path names;

  HadoopPath(HadoopFiles files, Path names) {
    this.files = files;
    this.names = names;
  }

  org.apache.hadoop.fs.Path hadoop() {
    return new org.apache.hadoop.fs.Path(
        files.uri().getScheme(), files.uri().getAuthority(), names.toString());
  }

  <T> T call(HadoopFiles.Operation<T> operation) throws IOException {
    return files.call(this, operation);
  }

  void run(HadoopFiles.Action action) throws IOException {
    call(
        hadoop -> {
          action.on(hadoop);
          return this;
        });
  }

  @Override
  public HadoopFiles getFileSystem() {
    return files;
  }

  @Override
  public boolean isAbsolute() {
    return names.isAbsolute();
  }

  @Override
  public @Nullable Path getRoot() {
    return wrapOrNull(names.getRoot());
  }

  @Override
  public @Nullable Path getFileName() {
    return wrapOrNull(names.getFileName());
  }

  @Override
  public @Nullable Path getParent() {
    return wrapOrNull(names.getParent());
  }

  @Override
  public int getNameCount() {
    return names.getNameCount();
  }

  @Override
  public Path getName(int index) {
    return wrap(names.getName(index));
  }

  @Override
  public Path subpath(int from, int to) {
    return wrap(names.subpath(from, to));
  }

  @Override
  public boolean startsWith(Path other) {
    return isBeside(other) && names.startsWith(unwrap(other));
  }

  @Override
  public boolean endsWith(Path other) {
    return isBeside(other) && names.endsWith(unwrap(other));
  }

  @Override
  public Path normalize() {
    return wrap(names.normalize());
  }

  @Override
  public Path resolve(Path other) {
    return wrap(names.resolve(unwrap(other)));
  }

  @Override
  public Path relativize(Path other) {
    return wrap(names.relativize(unwrap(other)));
  }

  @Override
  public URI toUri() {
    return hadoop().toUri();
  }

  @Override
  public Path toAbsolutePath() {
    return wrap(Path.of("/").resolve(names));
  }

  @Override
  public Path toRealPath(LinkOption... options) {
    return toAbsolutePath().normalize();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HadoopPath path && isBeside(path) && names.equals(path.names);
  }

  @Override
  public int hashCode() {
    return names.hashCode();
  }

  /** An absolute path is spelled as its URI, which is how users name it. */
  @Override
  public String toString() {
    URI uri = files.uri();
    return isAbsolute()
        ? uri.getScheme() + "://" + requireNonNullElse(uri.getAuthority(), "") + names
        : names.toString();
  }

  private boolean isBeside(Path other) {
    return other instanceof HadoopPath path && files.uri().equals(path.files.uri());
  }

  private Path wrap(Path other) {
    return new HadoopPath(files, other);
  }

  private @Nullable Path wrapOrNull(@Nullable Path other) {
    return other == null ? null : wrap(other);
  }

  private static Path unwrap(Path other) {
    return other instanceof HadoopPath path ? path.names : other;
  }
}
