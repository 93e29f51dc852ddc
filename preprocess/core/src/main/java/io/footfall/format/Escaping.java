package io.footfall.format;

/** How a server writes the characters that would break its lines. */
public enum Escaping {
  NONE,
  /** Apache and nginx: {@code \"}, {@code \n}, {@code \x22}. */
  BACKSLASH,
  /** JSON's escapes, and the {@code \x22} that nginx puts into JSON unless told otherwise. */
  JSON,
  /** HAProxy: {@code #22}. */
  HASH,
  /** CloudFront: {@code %22}. */
  PERCENT,
  /** A quote is doubled, and IIS writes a plus for a space in a header. */
  W3C;

  public boolean hasBackslashes() {
    return this == BACKSLASH || this == JSON;
  }
}
