package io.footfall.format;

import static java.util.stream.Collectors.joining;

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

  private static final String EDGE = "x-edge-location";
  private static final Splitter NAMES = Splitter.on(CharMatcher.anyOf(" \t")).omitEmptyStrings();

  private W3cFormat() {}

  /**
   * The same format, with a dash for each name that does not matter to it. A log line may have run
   * into the header, and its client must not be stored where no mask or erase looks.
   */
  public static String essentials(String fields) {
    return NAMES
        .splitToStream(fields)
        .map(field -> field.equals(EDGE) || slot(field).meaning() != Meaning.IGNORED ? field : "-")
        .collect(joining(" "));
  }

  /** The template of lines with these fields, and a space or a tab between them. */
  public static Template of(String name, String fields, char separator) {
    List<String> names = NAMES.splitToList(fields);
    Template.Builder template = new Template.Builder();
    for (String field : names) {
      template.field(slot(field));
      template.text(String.valueOf(separator));
    }
    return names.contains(EDGE) || names.contains("x-host-header")
        ? template.build(name, Escaping.PERCENT, Trait.UTC, Trait.OPEN_END)
        : template.build(name, Escaping.W3C, Trait.UTC, Trait.OPTIONAL_QUOTES, Trait.PADDING);
  }

  private static Slot slot(String field) {
    return VOCABULARY.slot(field.toLowerCase(Locale.ROOT), field);
  }
}
