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

/** Addresses as users type them: {@code a@example.com} or {@code Name <a@example.com>}. */
final class Mailbox {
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
      return new InternetAddress(
          address.substring(0, domain) + IDN.toASCII(address.substring(domain)),
          parsed.getPersonal(),
          UTF_8.name());
    } catch (AddressException | UnsupportedEncodingException | IllegalArgumentException e) {
      throw new FootfallException(
          "Cannot use \"%s\" as a mail address: give one address, such as reports@example.com."
              .formatted(Printable.of(typed)),
          e);
    }
  }

  /** The same for all ways to write one address. */
  static String identity(String typed) {
    return parse(typed).getAddress().toLowerCase(Locale.ROOT);
  }
}
