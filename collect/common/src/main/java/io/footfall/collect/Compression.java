package io.footfall.collect;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Set;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Tells a compressed log by its first bytes, and unpacks it. */
public final class Compression {
  private static final Set<String> KNOWN =
      Set.of(
          CompressorStreamFactory.GZIP,
          CompressorStreamFactory.BZIP2,
          CompressorStreamFactory.XZ,
          CompressorStreamFactory.ZSTANDARD);

  private Compression() {}

  /** Looks at the start of a stream that supports marks, and leaves it unread. */
  public static boolean isCompressed(InputStream stored) {
    try {
      return KNOWN.contains(CompressorStreamFactory.detect(stored));
    } catch (CompressorException notCompressed) {
      return false;
    }
  }

  /** The content of a stream that supports marks, compressed or not. */
  public static InputStream open(InputStream stored) throws IOException {
    if (!isCompressed(stored)) {
      return stored;
    }
    try {
      String kind = CompressorStreamFactory.detect(stored);
      return new CompressorStreamFactory(/* decompressUntilEOF= */ true)
          .createCompressorInputStream(
              kind,
              kind.equals(CompressorStreamFactory.ZSTANDARD) ? new LastByteAlone(stored) : stored);
    } catch (CompressorException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * zstd-jni takes a frame that is cut short for a clean end if all of it came in one read with the
   * end of the frame before.
   */
  private static final class LastByteAlone extends PushbackInputStream {
    LastByteAlone(InputStream stored) {
      super(stored);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int count = super.read(target, offset, length);
      if (count > 1) {
        unread(target[offset + --count]);
      }
      return count;
    }
  }
}
