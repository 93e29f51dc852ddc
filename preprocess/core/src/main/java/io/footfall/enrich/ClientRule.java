package io.footfall.enrich;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.footfall.net.AddressRange;
import io.footfall.net.Addresses;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The client is the logged address or, behind trusted proxies, the one that they vouch for. */
final class ClientRule {
  private static final Splitter CHAIN = Splitter.on(CharMatcher.anyOf(", ")).omitEmptyStrings();

  private final List<AddressRange> trustedProxies;

  ClientRule(List<AddressRange> trustedProxies) {
    this.trustedProxies = trustedProxies;
  }

  Client logged(String text) {
    InetAddress address = Addresses.parse(text);
    // A proxy on a local socket is as near as loopback.
    return address == null
        ? new Client(
            text,
            null,
            text.equals(Addresses.LOCAL_SOCKET) && isTrusted(InetAddress.getLoopbackAddress()))
        : new Client(Addresses.canonical(address), address, isTrusted(address));
  }

  /** The rightmost address that is no trusted proxy, since a client can invent those before it. */
  @Nullable Client forwarded(@Nullable String chain) {
    if (chain == null) {
      return null;
    }
    for (String entry : Lists.reverse(CHAIN.splitToList(chain))) {
      Client client = logged(entry);
      if (client.address() != null && !client.isProxy()) {
        return client;
      }
    }
    return null;
  }

  private boolean isTrusted(InetAddress address) {
    return AddressRange.anyContains(trustedProxies, address);
  }
}
