package io.footfall.net;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Host names in the one form in which they are compared and shown. */
public final class Hosts {
  private Hosts() {}

  /** A site as a user types it, perhaps as a URL; null if it is neither a name nor that. */
  public static @Nullable String siteName(String typed) {
    String name = normalize(typed.replaceFirst("^(?i)https?://", "").replaceFirst("/$", ""));
    return name.matches("[^/,\\p{Cntrl}]+") ? name : null;
  }

  /** Lower case, with no port, final dot or {@code www.}. */
  public static String normalize(String host) {
    String name = host.toLowerCase(Locale.ROOT);
    int colon = name.indexOf(':', name.lastIndexOf(']') + 1);
    if (colon > 0 && colon == name.lastIndexOf(':')) {
      name = name.substring(0, colon);
    }
    if (name.endsWith(".")) {
      name = name.substring(0, name.length() - 1);
    }
    return name.startsWith("www.") ? name.substring("www.".length()) : name;
  }
}
