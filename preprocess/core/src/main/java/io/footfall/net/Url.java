package io.footfall.net;

import org.jspecify.annotations.Nullable;

/** The parts of a URL as a stranger wrote it. Unlike {@link java.net.URI} it takes any text. */
public record Url(String host, String path, String query, String fragment) {
  private static final int LONGEST_HOST = 253;

  /** Splits a URL, whose scheme may be missing; null if it has no host. */
  public static @Nullable Url parse(@Nullable String text) {
    if (text == null) {
      return null;
    }
    int fragment = indexBefore(text, '#', 0, text.length());
    int query = indexBefore(text, '?', 0, fragment);
    int slash = indexBefore(text, '/', 0, query);
    boolean hasScheme = slash > 0 && text.startsWith("://", slash - 1);
    int authority = hasScheme ? slash + 2 : 0;
    int path = indexBefore(text, '/', authority, query);
    int hostStart = Math.max(authority, text.lastIndexOf('@', path - 1) + 1);
    String host = Hosts.normalize(text.substring(hostStart, path));
    if (!isHostName(host) || (!hasScheme && host.indexOf('.') < 0)) {
      return null;
    }
    return new Url(
        host,
        path == query ? "/" : text.substring(path, query),
        text.substring(Math.min(query + 1, fragment), fragment),
        text.substring(Math.min(fragment + 1, text.length())));
  }

  private static boolean isHostName(String host) {
    for (int i = 0; i < host.length(); i++) {
      char next = host.charAt(i);
      if (!Character.isLetterOrDigit(next) && ".-_[]:".indexOf(next) < 0) {
        return false;
      }
    }
    return !host.isEmpty() && host.length() <= LONGEST_HOST && host.charAt(0) != '.';
  }

  private static int indexBefore(String text, char wanted, int from, int to) {
    int index = text.indexOf(wanted, from);
    return index < 0 || index > to ? to : index;
  }
}
