package io.footfall.enrich;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** Makes the ids of visitors and visits from parts that are keyed hashes already. */
public final class Ids {
  private static final Hasher64 MIXER = Hashing.komihash5_0();

  private Ids() {}

  static long visitor(long site, long identity, long qualifier) {
    return MIXER.hashLongLongLongToLong(site, identity, qualifier) >>> 1;
  }

  /** As unique as a hash, and it keeps the visitors' order, in which ids are stored compactly. */
  public static long visit(long visitorId, long startSecond) {
    return (visitorId + startSecond) & Long.MAX_VALUE;
  }
}
