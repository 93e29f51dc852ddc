package io.footfall.format;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.footfall.format.Template.Trait;
import java.util.List;
import java.util.Locale;

/** Reads the names of a W3C {@code #Fields} line. */
public final class W3cFormat {
  private static final Vocabulary VOCABULARY =
      new Vocabulary(
          """
          DATE date
          CLOCK time
          CLIENT c-ip c-dns
          FORWARDED_FOR x-forwarded-for cs(x-forwarded-for) originalip cs(x-real-ip)
          HOST x-host-header cs-host cs(host)
          USER cs-username
          METHOD cs-method
          TARGET cs-uri-stem cs-uri
          QUERY cs-uri-query
          PROTOCOL cs-version cs-protocol-version
          STATUS sc-status
          BYTES sc-bytes bytes
          TIME_TAKEN time-taken
          REFERRER cs(referer) cs(referrer)
          AGENT cs(user-agent)
          COOKIES cs(cookie)
          """);

  private W3cFormat() {}

  /** The template of lines with these fields, and a space or a tab between them. */
  public static Template of(String name, String fields, char separator) {
    List<String> names =
        Splitter.on(CharMatcher.anyOf(" \t")).omitEmptyStrings().splitToList(fields);
    Template.Builder template = new Template.Builder();
    for (String field : names) {
      template.field(VOCABULARY.slot(field.toLowerCase(Locale.ROOT), field));
      template.text(String.valueOf(separator));
    }
    return names.contains("x-edge-location") || names.contains("x-host-header")
        ? template.build(name, Escaping.PERCENT, Trait.UTC, Trait.OPEN_END)
        : template.build(name, Escaping.W3C, Trait.UTC, Trait.OPTIONAL_QUOTES, Trait.PADDING);
  }
}
