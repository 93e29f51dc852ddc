package io.footfall.net;

import com.google.common.primitives.Ints;
import java.net.InetAddress;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A block of addresses, as in {@code 10.0.0.0/8}. */
public final class AddressRange {
  private final byte[] network;
  private final int bits;

  private AddressRange(byte[] network, int bits) {
    this.network = network;
    this.bits = bits;
  }

  /** Reads a range or a single address; null if the text is neither. */
  public static @Nullable AddressRange parse(String text) {
    int slash = text.indexOf('/');
    InetAddress address = Addresses.parse(slash < 0 ? text : text.substring(0, slash));
    if (address == null) {
      return null;
    }
    byte[] network = address.getAddress();
    int width = network.length * Byte.SIZE;
    Integer bits = slash < 0 ? Integer.valueOf(width) : Ints.tryParse(text.substring(slash + 1));
    return bits == null || bits < 0 || bits > width ? null : new AddressRange(network, bits);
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

  @Override
  public String toString() {
    return HexFormat.of().formatHex(network) + "/" + bits;
  }
}
