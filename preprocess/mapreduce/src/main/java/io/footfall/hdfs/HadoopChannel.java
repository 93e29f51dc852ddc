package io.footfall.hdfs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;

/** An open file: read at any position, or written from its start. */
final class HadoopChannel implements SeekableByteChannel {
  private final HadoopPath path;
  private final Closeable stream;
  private long size;
  private long position;
  private boolean open = true;

  private HadoopChannel(HadoopPath path, Closeable stream, long size) {
    this.path = path;
    this.stream = stream;
    this.size = size;
  }

  static HadoopChannel reading(HadoopPath path, FileSystem hadoop) throws IOException {
    FSDataInputStream in = hadoop.open(path.hadoop());
    // The name node does not know how much of a file that is being written can be read.
    return new HadoopChannel(
        path,
        in,
        in instanceof HdfsDataInputStream hdfs
            ? hdfs.getVisibleLength()
            : hadoop.getFileStatus(path.hadoop()).getLen());
  }

  static HadoopChannel writing(HadoopPath path, FSDataOutputStream out) {
    return new HadoopChannel(path, out, 0);
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    if (!(stream instanceof FSDataInputStream in)) {
      throw new NonReadableChannelException();
    }
    if (position >= size) {
      return -1;
    }
    byte[] bytes = new byte[(int) Math.min(target.remaining(), size - position)];
    path.run(
        hadoop -> {
          in.seek(position);
          in.readFully(bytes);
        });
    target.put(bytes);
    position += bytes.length;
    return bytes.length;
  }

  @Override
  public int write(ByteBuffer source) throws IOException {
    if (!(stream instanceof FSDataOutputStream out) || position != size) {
      throw new NonWritableChannelException();
    }
    byte[] bytes = new byte[source.remaining()];
    source.get(bytes);
    path.run(hadoop -> out.write(bytes));
    size += bytes.length;
    position = size;
    return bytes.length;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long wanted) {
    position = wanted;
    return this;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public SeekableByteChannel truncate(long length) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() throws IOException {
    open = false;
    path.run(hadoop -> stream.close());
  }
}
