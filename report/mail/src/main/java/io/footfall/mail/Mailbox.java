package io.footfall.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.footfall.FootfallException;
import io.footfall.Printable;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.net.IDN;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Addresses as users type them: {@code a@example.com} or {@code Name <a@example.com>}. */
final class Mailbox {
  /** Java drops or replaces these, which today's rules keep: straße.de is not strasse.de. */
  private static final CharMatcher MISSPELLED_BY_IDN = CharMatcher.anyOf("ßς\u200C\u200D");

  private Mailbox() {}

  /** Takes exactly one address, and nothing that could end a header or an SMTP command. */
  static InternetAddress parse(String typed) {
    try {
      InternetAddress parsed = new InternetAddress(typed, true);
      String address = parsed.getAddress();
      int domain = address.lastIndexOf('@') + 1;
      if (parsed.isGroup()
          || CharMatcher.javaIsoControl().matchesAnyOf(typed)
          || !CharMatcher.ascii().matchesAllOf(address.substring(0, domain))) {
        throw new AddressException();
      }
      if (MISSPELLED_BY_IDN.matchesAnyOf(address)) {
        throw refusal(typed, "write its domain in the form that starts with xn--", null);
      }
      return new InternetAddress(
          address.substring(0, domain) + IDN.toASCII(address.substring(domain)),
          parsed.getPersonal(),
          UTF_8.name());
    } catch (AddressException | UnsupportedEncodingException | IllegalArgumentException e) {
      throw refusal(
          typed,
          "give each address on its own, such as jo@example.com or \"Doe, Jo\" <jo@example.com>",
          e);
    }
  }

  private static FootfallException refusal(String typed, String cure, @Nullable Exception cause) {
    return new FootfallException(
        "Cannot use \"%s\" as a mail address: %s.".formatted(Printable.of(typed), cure), cause);
  }

  /** The same for all ways to write one address. */
  static String identity(String typed) {
    return parse(typed).getAddress().toLowerCase(Locale.ROOT);
  }
}
