package io.footfall.history;

import io.footfall.enrich.HashKey;
import io.footfall.net.Addresses;
import java.net.InetAddress;

/**
 * A client known only by its keyed hash, which is the one in {@code hits.client_hash}.
 *
 * @param isAddress false for a host name or token
 */
public record ErasedClient(long hash, boolean isAddress) {
  /** All spellings of an address give one client. */
  public static ErasedClient of(String client, HashKey key) {
    InetAddress address = Addresses.parse(client);
    return new ErasedClient(
        key.hash(address == null ? client : Addresses.canonical(address)), address != null);
  }
}
