package io.footfall.net;

import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A block of addresses, as in {@code 10.0.0.0/8}. */
public final class AddressRange {
  private final byte[] network;
  private final int bits;

  /** The block of the addresses that share their first bits with this one. */
  AddressRange(InetAddress address, int bits) {
    this.network = address.getAddress();
    this.bits = bits;
    for (int i = bits / Byte.SIZE; i < network.length; i++) {
      network[i] &= (byte) (0xFF00 >> Math.max(0, bits - i * Byte.SIZE));
    }
  }

  /** Reads a range or a single address; null if the text is neither. */
  public static @Nullable AddressRange parse(String text) {
    int slash = text.indexOf('/');
    InetAddress address = Addresses.parse(slash < 0 ? text : text.substring(0, slash));
    if (address == null) {
      return null;
    }
    int width = address.getAddress().length * Byte.SIZE;
    Integer bits = slash < 0 ? Integer.valueOf(width) : Ints.tryParse(text.substring(slash + 1));
    return bits == null || bits < 0 || bits > width ? null : new AddressRange(address, bits);
  }

  public static boolean anyContains(List<AddressRange> ranges, InetAddress address) {
    byte[] bytes = address.getAddress();
    for (AddressRange range : ranges) {
      if (range.contains(bytes)) {
        return true;
      }
    }
    return false;
  }

  public boolean contains(byte[] address) {
    if (address.length != network.length) {
      return false;
    }
    for (int i = 0, left = bits; left > 0; i++, left -= Byte.SIZE) {
      if (((address[i] ^ network[i]) & 0xFF) >> Math.max(0, Byte.SIZE - left) != 0) {
        return false;
      }
    }
    return true;
  }

  public boolean covers(AddressRange other) {
    return bits <= other.bits && contains(other.network);
  }

  public boolean overlaps(AddressRange other) {
    return covers(other) || other.covers(this);
  }

  /** The block has two to the power of this many addresses. */
  public int freeBits() {
    return network.length * Byte.SIZE - bits;
  }

  public InetAddress first() {
    try {
      return InetAddress.getByAddress(network);
    } catch (UnknownHostException wrongLength) {
      throw new AssertionError(wrongLength);
    }
  }

  /** Every address of a small block. */
  public Stream<InetAddress> addresses() {
    return Stream.iterate(first(), InetAddresses::increment).limit(1L << freeBits());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AddressRange range
        && bits == range.bits
        && Arrays.equals(network, range.network);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(network) + bits;
  }

  @Override
  public String toString() {
    return Addresses.canonical(first()) + "/" + bits;
  }
}
