package io.footfall.steps;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.collect.Compression;
import io.footfall.line.LineReader;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A log that can be read from its start several times, compressed or not.
 *
 * <p>A file stays open, so that rotation cannot swap it between passes. Of a pipe, what the passes
 * before the last one read is kept in a temporary file.
 */
final class OpenLog implements LogPasses {
  /** Less than a line reader asks for, so that plain lines are not copied through it. */
  private static final int BUFFER = 1 << 15;

  private final LogFile log;
  private final Progress progress;
  private final SeekableByteChannel file;
  private final @Nullable InputStream pipe;
  private @Nullable InputStream pass;
  private long furthest;

  OpenLog(LogFile log, Path scratch, Progress progress) {
    this.log = log;
    this.progress = progress;
    Path path = log.path();
    try {
      if (path != null && log.isRegular()) {
        pipe = null;
        file = Files.newByteChannel(path);
      } else {
        pipe = path == null ? System.in : new FileInputStream(path.toFile());
        file = ChunkSpool.openScratchFile(scratch);
      }
    } catch (IOException e) {
      throw FootfallException.cannot("read " + log.name(), e);
    }
  }

  @Override
  public LineReader look() throws IOException {
    return new LineReader(startPass(true));
  }

  @Override
  public LineReader readForTheLastTime() throws IOException {
    return new LineReader(bytesForTheLastTime());
  }

  InputStream bytesForTheLastTime() throws IOException {
    return startPass(false);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      endPass();
      progress.advance(Math.max(0, file.size() - furthest));
      if (pipe != null && log.path() != null) {
        pipe.close();
      }
    }
  }

  private InputStream startPass(boolean keep) throws IOException {
    endPass();
    InputStream stored = new BufferedInputStream(new Stored(keep), BUFFER);
    try {
      pass = new Explaining(Compression.open(stored));
    } catch (IOException e) {
      throw damaged(e);
    }
    return pass;
  }

  private void endPass() throws IOException {
    if (pass != null) {
      pass.close();
    }
  }

  private FootfallException damaged(IOException cause) {
    return new FootfallException(
        String.format(
            Locale.ROOT,
            "Cannot read %s: it is cut short or damaged within its first %,d bytes; import a whole"
                + " copy.",
            log.name(),
            furthest),
        cause);
  }

  /** The bytes as they are stored, from the first. */
  private final class Stored extends InputStream {
    private final boolean keep;
    private long position;

    Stored(boolean keep) {
      this.keep = keep;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      try {
        int count = file.position(position).read(ByteBuffer.wrap(target, offset, length));
        if (count < 0 && pipe != null) {
          count = pipe.read(target, offset, length);
          ByteBuffer unkept = ByteBuffer.wrap(target, offset, keep ? Math.max(0, count) : 0);
          while (unkept.hasRemaining()) {
            file.write(unkept);
          }
        }
        position += Math.max(0, count);
        progress.advance(Math.max(0, position - furthest));
        furthest = Math.max(furthest, position);
        return count;
      } catch (IOException e) {
        throw FootfallException.cannot("read " + log.name(), e);
      }
    }
  }

  /** Gives a decompressor's failure the name of the file. */
  private final class Explaining extends FilterInputStream {
    Explaining(InputStream decompressed) {
      super(decompressed);
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      try {
        return in.read(target, offset, length);
      } catch (IOException e) {
        throw damaged(e);
      }
    }
  }
}
