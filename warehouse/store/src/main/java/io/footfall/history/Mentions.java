package io.footfall.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.enrich.HashKey;
import io.footfall.net.Addresses;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds erased clients in any text. It knows only their hashes, so it picks out all that could be a
 * client, and hashes that. Safe for many threads.
 */
public final class Mentions {
  /** What stands in a text where an erased client stood. */
  private static final byte[] REPLACEMENT = "erased".getBytes(UTF_8);

  private static final Pattern IPV4 =
      Pattern.compile("(?<!\\d|\\d\\.)(\\d+)(?:\\.\\d{1,3}){3}(?!\\.?\\d)");
  private static final int LONGEST_IPV6 = 64;
  private static final String BETWEEN_WORDS = "\"',;[]";

  private record Span(int from, int to) {}

  private interface Search {
    @Nullable Span next(byte[] text, int from, int to);
  }

  private final HashKey key;
  private final Set<Long> addresses = new HashSet<>();
  private final Set<Long> names = new HashSet<>();

  public Mentions(List<ErasedClient> clients, HashKey key) {
    this.key = key;
    clients.forEach(client -> (client.isAddress() ? addresses : names).add(client.hash()));
  }

  public boolean areIn(byte[] text, int from, int to) {
    return nextAddress(text, from, to) != null || nextName(text, from, to) != null;
  }

  public boolean areIn(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return areIn(bytes, 0, bytes.length);
  }

  /** The text with a neutral word for each mention. */
  public String redact(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new String(replace(replace(bytes, this::nextAddress), this::nextName), UTF_8);
  }

  private static byte[] replace(byte[] text, Search search) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(text.length);
    int at = 0;
    for (Span found = search.next(text, 0, text.length);
        found != null;
        found = search.next(text, at, text.length)) {
      out.write(text, at, found.from() - at);
      out.writeBytes(REPLACEMENT);
      at = found.to();
    }
    out.write(text, at, text.length - at);
    return out.toByteArray();
  }

  private @Nullable Span nextName(byte[] text, int from, int to) {
    int start = from;
    for (int at = from; at <= to && !names.isEmpty(); at++) {
      if (at == to || (text[at] & 0xFF) <= ' ' || BETWEEN_WORDS.indexOf(text[at]) >= 0) {
        if (at > start && names.contains(key.hash(new String(text, start, at - start, UTF_8)))) {
          return new Span(start, at);
        }
        start = at + 1;
      }
    }
    return null;
  }

  private @Nullable Span nextAddress(byte[] text, int from, int to) {
    int at = from;
    while (at < to && !addresses.isEmpty()) {
      int start = at;
      int dots = 0;
      int colons = 0;
      for (; at < to && isInAddress(text, at, to); at++) {
        dots += text[at] == '.' ? 1 : 0;
        colons += text[at] == ':' || text[at] == '%' ? 1 : 0;
      }
      if (dots >= 3 || colons >= 2) {
        String spelled = new String(text, start, at - start, ISO_8859_1);
        String run = spelled.replace("%3A", ":").replace("%3a", ":");
        Span found = dots >= 3 ? ipv4In(run) : null;
        if (found == null && (colons >= 6 || run.contains("::"))) {
          found = ipv6In(run, start > from && Character.isLetter(text[start - 1]));
        }
        if (found != null) {
          return run.equals(spelled)
              ? new Span(start + found.from(), start + found.to())
              : new Span(start, at);
        }
      }
      at += separatorLength(text, at, to);
    }
    return null;
  }

  /** In a URL, the colons of an address are percent-encoded. */
  private static boolean isInAddress(byte[] text, int at, int to) {
    byte next = text[at];
    return HexFormat.isHexDigit(next)
        || next == '.'
        || next == ':'
        || (next == '%' && at + 2 < to && text[at + 1] == '3' && (text[at + 2] | ' ') == 'a');
  }

  /** The digits of an escape such as {@code %20} or {@code \x22} belong to no address. */
  private static int separatorLength(byte[] text, int at, int to) {
    int digits = at + 1 < to && text[at] == '\\' && text[at + 1] == 'x' ? at + 2 : at + 1;
    boolean isEscape =
        digits + 1 < to
            && (text[at] == '%' || digits == at + 2)
            && HexFormat.isHexDigit(text[digits])
            && HexFormat.isHexDigit(text[digits + 1]);
    return isEscape ? digits + 2 - at : 1;
  }

  private @Nullable Span ipv4In(String run) {
    Matcher candidate = IPV4.matcher(run);
    while (candidate.find()) {
      // Where two lines ran together, the size that ends one is glued to the other's address.
      boolean isGlued = Addresses.parse(candidate.group()) == null;
      int first = isGlued ? Math.max(candidate.start(), candidate.end(1) - 3) : candidate.start();
      for (int start = first; start < (isGlued ? candidate.end(1) : first + 1); start++) {
        if (isErased(Addresses.parse(run.substring(start, candidate.end())))) {
          return new Span(start, candidate.end());
        }
      }
    }
    return null;
  }

  /** The run may have the end of a label such as {@code source:} in front, and a port behind. */
  private @Nullable Span ipv6In(String run, boolean followsLetter) {
    if (run.length() > LONGEST_IPV6) {
      return null;
    }
    int afterLabel = run.indexOf(':') + 1;
    for (int start : new int[] {0, afterLabel}) {
      for (int end : new int[] {run.length(), run.length() - 1, run.lastIndexOf(':')}) {
        String candidate = run.substring(start, Math.max(start, end));
        boolean isWhole = end == run.length() || !HexFormat.isHexDigit(run.charAt(end));
        InetAddress address = isWhole ? Addresses.parse(candidate) : null;
        if (isErased(address)) {
          return new Span(start, end);
        }
        if (address != null && !followsLetter) {
          return null;
        }
        if (address != null) {
          break;
        }
      }
    }
    return null;
  }

  private boolean isErased(@Nullable InetAddress address) {
    return address != null && addresses.contains(key.hash(Addresses.canonical(address)));
  }
}
