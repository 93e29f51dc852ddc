package io.footfall.enrich;

import com.google.common.base.Suppliers;
import io.footfall.batch.Batch;
import io.footfall.batch.NumberDictionary;
import io.footfall.batch.TextColumn;
import io.footfall.net.AddressMask;
import io.footfall.net.AddressRange;
import io.footfall.net.Addresses;
import io.footfall.table.Hits;
import java.net.InetAddress;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The clients of {@code privacy.exclude_clients}. A masked hit is judged by its network or, for a
 * small range, by the hash of its client.
 */
public final class Exclusion {
  /** Every IPv4 range within one masked network has fewer. */
  private static final int MOST_BITS_BY_HASH = 8;

  private enum Verdict {
    EXCLUDED,
    BY_HASH,
    AS_STORED
  }

  private final List<AddressRange> ranges;
  private final List<AddressRange> undecidable;
  private final Supplier<NumberDictionary> hashes;

  Exclusion(List<AddressRange> ranges, HashKey key) {
    this.ranges = ranges;
    this.undecidable = undecidableNetworks(ranges);
    this.hashes = Suppliers.memoize(() -> hashesOfSmallRanges(ranges, key));
  }

  /** The masked networks that hold a range too large to try by hash, such as an IPv6 /64. */
  public static List<AddressRange> undecidableNetworks(List<AddressRange> ranges) {
    return ranges.stream()
        .filter(range -> range.freeBits() > MOST_BITS_BY_HASH)
        .filter(range -> !range.covers(AddressMask.network(range.first())))
        .map(range -> AddressMask.network(range.first()))
        .toList();
  }

  boolean excludes(@Nullable InetAddress address) {
    return address != null && AddressRange.anyContains(ranges, address);
  }

  void judgeMasked(Batch hits) {
    TextColumn ip = hits.text(Hits.IP);
    List<Verdict> verdicts = ip.mapDistinct(this::verdict);
    NumberDictionary listed = hashes.get();
    long[] clients = hits.numbers(Hits.CLIENT_HASH).values();
    long[] excluded = hits.numbers(Hits.CLIENT_EXCLUDED).values();
    for (int row = 0; row < ip.size(); row++) {
      Verdict verdict = verdicts.get(ip.codes()[row]);
      if (verdict != Verdict.AS_STORED) {
        excluded[row] = verdict == Verdict.EXCLUDED || listed.contains(clients[row]) ? 1 : 0;
      }
    }
  }

  private Verdict verdict(@Nullable String masked) {
    InetAddress address = masked == null ? null : Addresses.parse(masked);
    if (address == null) {
      return Verdict.BY_HASH;
    }
    AddressRange network = AddressMask.network(address);
    if (undecidable.contains(network)) {
      return Verdict.AS_STORED;
    }
    return ranges.stream().anyMatch(range -> range.covers(network))
        ? Verdict.EXCLUDED
        : Verdict.BY_HASH;
  }

  private static NumberDictionary hashesOfSmallRanges(List<AddressRange> ranges, HashKey key) {
    NumberDictionary hashes = new NumberDictionary();
    ranges.stream()
        .filter(range -> range.freeBits() <= MOST_BITS_BY_HASH)
        .flatMap(AddressRange::addresses)
        .forEach(address -> hashes.intern(key.hash(Addresses.canonical(address))));
    return hashes;
  }
}
