package io.footfall.net;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What {@code privacy.mask_ip} leaves of a client. Masking twice changes nothing more. */
public final class AddressMask {
  private static final int IPV4_BITS = 24;
  private static final int IPV6_BITS = 48;

  /** Both kinds of address keep this many of their groups. */
  private static final int KEPT_GROUPS = 3;

  /** A time with its year in front has one colon fewer, and its zone may add one. */
  private static final int FEWEST_COLONS = 5;

  private static final Pattern DOTTED = Pattern.compile("(?<!\\d)\\d++(?:\\.\\d++){3,}+");
  private static final Pattern HEX_GROUPS =
      Pattern.compile("(?i)(?:%3A|[\\da-f:])++(\\.\\d++\\.\\d++\\.\\d)?+");
  private static final Pattern ENCODED_COLON = Pattern.compile("(?i)%3A");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  private AddressMask() {}

  /** The block that an address is masked to. */
  public static AddressRange network(InetAddress address) {
    return new AddressRange(address, address instanceof Inet4Address ? IPV4_BITS : IPV6_BITS);
  }

  /** An address keeps its network, a host name its last two labels, and a token nothing. */
  public static String ofClient(String client) {
    InetAddress address = Addresses.parse(client);
    if (address != null) {
      return Addresses.canonical(network(address).first());
    }
    if (client.equals(Addresses.LOCAL_SOCKET)) {
      return client;
    }
    List<String> labels = Splitter.on('.').splitToList(client);
    return labels.stream()
        .skip(Math.max(1, labels.size() - 2))
        .map(label -> "." + label)
        .collect(joining("", "*", ""));
  }

  /**
   * Masks all that has the shape of an address. It goes by shape because damaged text glues
   * addresses to their neighbours, and so it also masks such versions as {@code 1.2.3.4}.
   */
  public static String inText(String text) {
    String masked = DOTTED.matcher(text).replaceAll(AddressMask::maskDotted);
    return masked.indexOf(':') < 0 && masked.indexOf('%') < 0
        ? masked
        : HEX_GROUPS.matcher(masked).replaceAll(AddressMask::maskGroups);
  }

  /** Undoes the percent-encoding that an IPv6 address has in a URL. */
  public static String withPlainColons(String text) {
    return text.indexOf('%') < 0 ? text : ENCODED_COLON.matcher(text).replaceAll(":");
  }

  private static String maskDotted(MatchResult found) {
    List<String> numbers = Splitter.on('.').splitToList(found.group());
    return String.join(".", numbers.subList(0, KEPT_GROUPS))
        + ".0".repeat(numbers.size() - KEPT_GROUPS);
  }

  private static String maskGroups(MatchResult found) {
    String groups = withPlainColons(found.group());
    int gap = groups.indexOf("::");
    // IPv4 in the guise of IPv6 is masked already.
    boolean isIpv4 =
        found.group(1) != null && gap == 0 && groups.lastIndexOf(':') < "::ffff:".length();
    if ((gap < 0 && CharMatcher.is(':').countIn(groups) < FEWEST_COLONS)
        || DIGIT.matchesNoneOf(groups)
        || isIpv4) {
      return found.group();
    }
    return Splitter.on(':')
        .splitToStream(gap < 0 ? groups : groups.substring(0, gap))
        .limit(KEPT_GROUPS)
        .collect(joining(":", "", "::"));
  }
}
