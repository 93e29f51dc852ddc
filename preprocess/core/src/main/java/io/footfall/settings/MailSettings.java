package io.footfall.settings;

import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import com.google.common.primitives.Ints;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The SMTP server that takes the reports.
 *
 * @param user null for no login
 * @param authorities a PEM file of the certificates to trust, in place of Java's
 * @param timeout the longest wait for a connection, a write or an answer
 */
public record MailSettings(
    String host,
    int port,
    Security security,
    @Nullable String user,
    Secret password,
    String from,
    @Nullable Path authorities,
    Duration timeout) {

  private static final String VARIABLE = "FOOTFALL_MAIL_PASSWORD";

  /** How the connection is protected. */
  public enum Security {
    STARTTLS("587"),
    TLS("465"),
    NONE("25");

    private final String usualPort;

    Security(String usualPort) {
      this.usualPort = usualPort;
    }
  }

  static MailSettings parse(Setting section) {
    if (section.get("password").isSet()) {
      throw section
          .get("password")
          .error(
              "is not a setting, since settings are recorded; use mail.password_file or "
                  + VARIABLE
                  + ".");
    }
    section.withKeys(
        "host", "port", "security", "user", "password_file", "from", "ca_file", "timeout");
    String host = section.get("host").value("a host name, with no port", MailSettings::host);
    // On the port of TLS, STARTTLS would wait in vain for a greeting.
    boolean onTlsPort = section.get("port").valueOr("", "a port", Security.TLS.usualPort::equals);
    Security security =
        section.get("security").choiceOr(onTlsPort ? Security.TLS : Security.STARTTLS);
    Setting user = section.get("user");
    if (user.isSet() && security == Security.NONE && !isThisMachine(host)) {
      throw user.error(
          "would send its password to another host in the clear; set mail.security to starttls or"
              + " tls.");
    }
    if (!user.isSet() && section.get("password_file").isSet()) {
      throw section.get("password_file").error("needs mail.user.");
    }
    return new MailSettings(
        host,
        section
            .get("port")
            .valueOr(security.usualPort, "a port from 1 to 65535", MailSettings::port),
        security,
        user.valueOrNull("a name", name -> name),
        section.get("password_file").secret(VARIABLE),
        section.get("from").value("an address such as footfall@example.com", text -> text),
        section.get("ca_file").pathOrNull(),
        section.get("timeout").valueOr("2m", "a time such as 30s or 2m", SettingsParser::duration));
  }

  private static @Nullable String host(String text) {
    return InetAddresses.isInetAddress(text) || InternetDomainName.isValid(text) ? text : null;
  }

  private static @Nullable Integer port(String text) {
    Integer port = Ints.tryParse(text);
    return port != null && port >= 1 && port <= 65_535 ? port : null;
  }

  private static boolean isThisMachine(String host) {
    return InetAddresses.isInetAddress(host)
        ? InetAddresses.forString(host).isLoopbackAddress()
        : host.equalsIgnoreCase("localhost");
  }
}
