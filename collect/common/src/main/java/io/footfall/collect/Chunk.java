package io.footfall.collect;

import org.jspecify.annotations.Nullable;

/** A stretch of a log's bytes, exactly as they were written. One Flume event carries one. */
public final class Chunk {
  /** The most bytes in a chunk. Only a longer line than this is sent in pieces. */
  public static final int LARGEST = 1 << 18;

  /** The running hash of no bytes. */
  public static final long FIRST_HASH = 0xCBF29CE484222325L;

  private static final long HASH_FACTOR = 0x100000001B3L;

  /**
   * Where a chunk belongs.
   *
   * @param stream names one reading of one log, whichever files hold it over time
   * @param offset how many bytes of the stream come before the chunk
   * @param hash the running hash of those bytes
   * @param file the log's path when it was read
   * @param hashAfterErased for a chunk that stands in for an erased line, the running hash after
   *     that line, which its bytes no longer give
   */
  public record Label(
      String stream,
      long offset,
      long hash,
      @Nullable String site,
      @Nullable String server,
      String file,
      @Nullable Long hashAfterErased) {
    public Label(
        String stream,
        long offset,
        long hash,
        @Nullable String site,
        @Nullable String server,
        String file) {
      this(stream, offset, hash, site, server, file, null);
    }
  }

  private final Label label;
  private final byte[] bytes;

  public Chunk(Label label, byte[] bytes) {
    this.label = label;
    this.bytes = bytes;
  }

  public Label label() {
    return label;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Carries a running hash on, by FNV-1a, whose result is the same however the bytes are cut. */
  public static long extendHash(long hash, byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      hash = (hash ^ (bytes[i] & 0xFF)) * HASH_FACTOR;
    }
    return hash;
  }

  /** How many of the first {@code length} bytes lie up to and including the last line end. */
  public static int endedLength(byte[] bytes, int length) {
    int end = length;
    while (end > 0 && bytes[end - 1] != '\n' && bytes[end - 1] != '\r') {
      end--;
    }
    return end;
  }
}
