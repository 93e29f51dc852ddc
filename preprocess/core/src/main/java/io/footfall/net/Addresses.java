package io.footfall.net;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Client addresses as logs spell them. Nothing here asks DNS. */
public final class Addresses {
  /** What nginx logs for a peer on a local socket. */
  public static final String LOCAL_SOCKET = "unix:";

  private Addresses() {}

  /** The address in the text, which may have brackets, a zone or a port; null if it is none. */
  public static @Nullable InetAddress parse(String text) {
    String address = text;
    int colon = text.indexOf(':');
    if (text.startsWith("[") && text.indexOf(']') > 0) {
      address = text.substring(1, text.indexOf(']'));
    } else if (colon >= 0 && colon == text.lastIndexOf(':')) {
      address = text.substring(0, colon);
    }
    int zone = address.indexOf('%');
    if (zone >= 0) {
      address = address.substring(0, zone);
    }
    // Asking first is slower for an address, but an exception for each host name is far slower.
    boolean likely = !address.isEmpty() && Character.isDigit(address.charAt(address.length() - 1));
    try {
      return likely || InetAddresses.isInetAddress(address)
          ? InetAddresses.forString(address)
          : null;
    } catch (IllegalArgumentException notAnAddress) {
      return null;
    }
  }

  /** Dotted IPv4, or IPv6 as RFC 5952 writes it. */
  public static String canonical(InetAddress address) {
    return InetAddresses.toAddrString(address);
  }
}
