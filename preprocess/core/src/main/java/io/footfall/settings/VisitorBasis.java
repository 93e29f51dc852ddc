package io.footfall.settings;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What tells visitors apart. A hit without the user or cookie falls back to client and agent. */
public record VisitorBasis(Kind kind, @Nullable String cookieName) {
  /** The choices of {@code visits.visitor}. */
  public enum Kind {
    IP_AND_AGENT,
    IP,
    USER,
    COOKIE
  }

  static @Nullable VisitorBasis parse(String text) {
    if (text.matches("cookie:[^\\s;=]+")) {
      return new VisitorBasis(Kind.COOKIE, text.substring("cookie:".length()));
    }
    return switch (text.toLowerCase(Locale.ROOT).replace(" ", "")) {
      case "ip+agent" -> new VisitorBasis(Kind.IP_AND_AGENT, null);
      case "ip" -> new VisitorBasis(Kind.IP, null);
      case "user" -> new VisitorBasis(Kind.USER, null);
      default -> null;
    };
  }
}
