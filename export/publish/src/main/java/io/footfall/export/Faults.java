package io.footfall.export;

import com.google.common.base.Throwables;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.settings.MySqlSettings;
import java.sql.SQLException;

/** Words what MySQL or its driver reports as one sentence with a cure. */
public final class Faults {
  private static final String CONNECTION_STATES = "08";

  private Faults() {}

  /**
   * Words a failure.
   *
   * @param verb what goes before "MySQL", such as {@code export to}
   */
  public static FootfallException explain(String verb, MySqlSettings settings, SQLException fault) {
    return new FootfallException(sentence(verb, settings, causeAndCure(settings, fault)), fault);
  }

  /** Words a failure to read the business tables, which needs other cures than writing. */
  public static FootfallException explainCopy(MySqlSettings settings, SQLException fault) {
    String causeAndCure =
        switch (fault.getErrorCode()) {
          case 1044, 1049 ->
              "the database is missing, or %s has no grant in it; mend business.url, or GRANT SELECT on the tables"
                  .formatted(settings.user());
          case 1142, 1143, 1146 ->
              "a table is missing, or %s may not read it (%s); mend business.tables, or GRANT SELECT on it"
                  .formatted(settings.user(), said(fault));
          default -> causeAndCure(settings, fault);
        };
    return new FootfallException(sentence("copy from", settings, causeAndCure), fault);
  }

  static FootfallException refusal(String verb, MySqlSettings settings, String causeAndCure) {
    return new FootfallException(sentence(verb, settings, causeAndCure));
  }

  private static String sentence(String verb, MySqlSettings settings, String causeAndCure) {
    return "Cannot %s MySQL at %s: %s.".formatted(verb, settings.address(), causeAndCure);
  }

  private static String causeAndCure(MySqlSettings settings, SQLException fault) {
    String said = said(fault);
    String user = settings.user();
    return switch (fault.getErrorCode()) {
      case 1045, 1698 ->
          "it refuses the user %s%s in %s or %s"
              .formatted(
                  user,
                  said.contains("using password: NO")
                      ? " without a password; give one"
                      : "; check %s.user, and the password".formatted(settings.section()),
                  settings.password().variable(),
                  settings.password().setting());
      case 1044 ->
          "the database is missing, or %s has no grant on it; create it, and GRANT %s on it"
              .formatted(user, Schema.GRANTS);
      case 1049 -> "there is no such database; create it with CREATE DATABASE, or mend mysql.url";
      case 1142, 1143 ->
          "%s lacks a grant (%s); GRANT %s on the database".formatted(user, said, Schema.GRANTS);
      case 1130 -> "it admits no user from this host (%s); create one for it".formatted(said);
      case 1205, 1213 ->
          "another session holds its tables (%s); end that transaction, and run again"
              .formatted(said);
      case 1290, 1792, 1836 ->
          "it is read-only (%s); name the primary in mysql.url".formatted(said);
      case 1021, 1114 -> "its disk is full (%s); make room, and run again".formatted(said);
      default -> {
        if (said.contains("max_allowed_packet")) {
          yield "a row is larger than it accepts; raise its max_allowed_packet to 16M or more";
        }
        if (said.equals("Read timed out")) {
          yield "it has fallen silent; see to its load and its disk, or raise socketTimeout in %s.url"
              .formatted(settings.section());
        }
        yield String.valueOf(fault.getSQLState()).startsWith(CONNECTION_STATES)
            ? "the connection failed (%s); start the server or mend %s.url, and run again"
                .formatted(said, settings.section())
            : "it reports \"%s\"; mend that, and run again".formatted(said);
      }
    };
  }

  private static String said(SQLException fault) {
    return Printable.firstLine(Throwables.getRootCause(fault));
  }
}
