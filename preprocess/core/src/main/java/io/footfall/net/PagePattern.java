package io.footfall.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A {@link Wildcard} for pages, which may spell them as the log does or decoded as the reports do.
 * One without a question mark looks at the path alone, so {@code /thanks} also matches {@code
 * /thanks?id=7}.
 */
public final class PagePattern {
  /** These stay encoded, so that a question mark in a name is not taken for a query. */
  private static final Pattern DELIMITER = Pattern.compile("(?i)%(2F|3F|26|3D)");

  private static final Pattern PARAMETER = Pattern.compile("[?&]([^?&=*]+)=");

  private final String text;
  private final Wildcard asWritten;
  private final Wildcard decoded;

  public PagePattern(String text) {
    this.text = text;
    this.asWritten = new Wildcard(text);
    this.decoded = new Wildcard(decodedLiterals());
  }

  /** Whether any pattern matches the whole of a path or page, however either is encoded. */
  public static boolean anyMatches(List<PagePattern> patterns, String target) {
    String plain = patterns.isEmpty() || target.indexOf('%') < 0 ? target : decode(target);
    for (PagePattern pattern : patterns) {
      if (pattern.decoded.matches(plain)
          || (!plain.equals(target) && pattern.asWritten.matches(target))) {
        return true;
      }
    }
    return false;
  }

  /** The texts between the wildcards. An asterisk in one was written {@code %2A}. */
  public List<String> decodedLiterals() {
    return Splitter.on('*').splitToStream(text).map(PagePattern::decode).toList();
  }

  private static String decode(String target) {
    return PercentEncoding.decode(DELIMITER.matcher(target).replaceAll("%25$1"), UTF_8);
  }

  public boolean hasQuery() {
    return text.indexOf('?') >= 0;
  }

  /** The parameters that it names in full. */
  public List<String> parameters() {
    String query = hasQuery() ? text.substring(text.indexOf('?')) : "";
    return PARAMETER.matcher(query).results().map(found -> found.group(1)).toList();
  }

  public boolean matches(String page) {
    int query = hasQuery() ? -1 : page.indexOf('?');
    return anyMatches(List.of(this), query < 0 ? page : page.substring(0, query));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PagePattern pattern && text.equals(pattern.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
