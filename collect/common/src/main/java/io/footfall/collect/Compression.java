package io.footfall.collect;

import java.io.IOException;
import java.io.InputStream;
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
    try {
      return isCompressed(stored)
          ? new CompressorStreamFactory(/* decompressUntilEOF= */ true)
              .createCompressorInputStream(stored)
          : stored;
    } catch (CompressorException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
