package io.footfall.hdfs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.jspecify.annotations.Nullable;

/** The file operations that a data folder and an import need, on Hadoop's file systems. */
final class HadoopProvider extends FileSystemProvider {
  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    HadoopPath file = (HadoopPath) path;
    if (options.contains(StandardOpenOption.APPEND)) {
      throw new UnsupportedOperationException("Cannot append to " + path);
    }
    if (!options.contains(StandardOpenOption.WRITE)) {
      return file.call(hadoop -> HadoopChannel.reading(file, hadoop));
    }
    // A synced last block makes a closed file as safe from a power cut as the commit needs.
    EnumSet<CreateFlag> flags = EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK);
    if (!options.contains(StandardOpenOption.CREATE_NEW)) {
      flags.add(CreateFlag.OVERWRITE);
    }
    return file.call(
        hadoop ->
            HadoopChannel.writing(
                file,
                hadoop.create(
                    file.hadoop(),
                    attributes.length > 0 ? new FsPermission("600") : FsPermission.getFileDefault(),
                    flags,
                    1 << 16,
                    hadoop.getDefaultReplication(file.hadoop()),
                    hadoop.getDefaultBlockSize(file.hadoop()),
                    null)));
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    HadoopPath path = (HadoopPath) folder;
    if (!status(path).isDirectory()) {
      throw new NotDirectoryException(folder.toString());
    }
    List<Path> entries = new ArrayList<>();
    for (FileStatus status : path.call(hadoop -> hadoop.listStatus(path.hadoop()))) {
      Path entry = folder.resolve(status.getPath().getName());
      if (filter.accept(entry)) {
        entries.add(entry);
      }
    }
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return entries.iterator();
      }

      @Override
      public void close() {}
    };
  }

  /**
   * Any attribute asks for a private folder. Below one of mode 770 it still admits the group, so
   * that an operator can open a whole data folder to Hive.
   */
  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    HadoopPath path = (HadoopPath) folder;
    if (Files.exists(path)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    FsPermission parent = status((HadoopPath) requireNonNull(path.getParent())).getPermission();
    boolean closed =
        attributes.length > 0
            && !(parent.getGroupAction() == FsAction.ALL
                && parent.getOtherAction() == FsAction.NONE);
    path.call(
        hadoop ->
            hadoop.mkdirs(
                path.hadoop(), closed ? new FsPermission("700") : FsPermission.getDirDefault()));
  }

  @Override
  public void delete(Path file) throws IOException {
    HadoopPath path = (HadoopPath) file;
    if (!path.call(hadoop -> hadoop.delete(path.hadoop(), false))) {
      throw new NoSuchFileException(path.toString());
    }
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) throws IOException {
    try (InputStream in = Files.newInputStream(source)) {
      Files.copy(in, target, options);
    }
  }

  /** Always atomic. As on a local disk, any option lets it replace the target. */
  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    HadoopPath from = (HadoopPath) source;
    from.run(
        hadoop -> {
          // The rename of FileSystem can neither replace a file nor say why it failed.
          Options.Rename mode = options.length > 0 ? Options.Rename.OVERWRITE : Options.Rename.NONE;
          if (hadoop instanceof DistributedFileSystem hdfs) {
            hdfs.rename(from.hadoop(), ((HadoopPath) target).hadoop(), mode);
          } else {
            FileContext.getFileContext(hadoop.getUri(), hadoop.getConf())
                .rename(from.hadoop(), ((HadoopPath) target).hadoop(), mode);
          }
        });
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    status((HadoopPath) path);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    if (type != BasicFileAttributes.class) {
      throw new UnsupportedOperationException(type.getName());
    }
    return type.cast(new HadoopAttributes(status((HadoopPath) path)));
  }

  /**
   * Gives what changes when a file is written. For an open file, that is only its readable size.
   */
  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    try (SeekableByteChannel content = Files.newByteChannel(path)) {
      return new TreeMap<>(
          Map.of("size", content.size(), "time", status((HadoopPath) path).getModificationTime()));
    }
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return type == BasicFileAttributeView.class ? type.cast(new HadoopAttributes.View(path)) : null;
  }

  @Override
  public boolean isSameFile(Path left, Path right) {
    return left.equals(right);
  }

  @Override
  public boolean isHidden(Path path) {
    return false;
  }

  @Override
  public String getScheme() {
    return "hadoop";
  }

  @Override
  public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStore getFileStore(Path path) {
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

  private static FileStatus status(HadoopPath path) throws IOException {
    return path.call(hadoop -> hadoop.getFileStatus(path.hadoop()));
  }
}
