package io.footfall.settings;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A MySQL or MariaDB database, which statistics are exported to or business tables come from.
 *
 * @param section the key in the settings under which it is named
 * @param visits whether the table {@code visits} is exported too
 */
public record MySqlSettings(
    String section, String url, String user, Secret password, Method method, boolean visits) {
  private static final String EXAMPLE = "jdbc:mysql://host/footfall";
  private static final Pattern TIMEOUT = Pattern.compile("[?&]socketTimeout=(\\d{1,9})(?=&|$)");
  private static final int USUAL_TIMEOUT_MILLIS = 30 * 60_000;

  /** What moves the rows. */
  public enum Method {
    JDBC,
    SQOOP;

    public String label() {
      return this == JDBC ? "JDBC" : "Sqoop";
    }
  }

  static MySqlSettings parse(Setting section) {
    section.withKeys("url", "user", "password_file", "method", "visits");
    return parse(section, "mysql", "FOOTFALL_MYSQL_PASSWORD");
  }

  static MySqlSettings parse(Setting section, String key, String passwordVariable) {
    return new MySqlSettings(
        key,
        url(section.get("url")),
        section.get("user").valueOr("footfall", "a name", name -> name),
        section.get("password_file").secret(passwordVariable),
        section.get("method").choiceOr(Method.JDBC),
        section.get("visits").isTrue());
  }

  /** The host, port and database. */
  public String address() {
    return url.replaceFirst("^jdbc:mysql://", "").replaceFirst("(?s)\\?.*", "");
  }

  /**
   * How long the server may be silent, or 0 for ever. A frozen one must not stop all later runs.
   */
  public int longestSilenceMillis() {
    Matcher option = TIMEOUT.matcher(url);
    return option.find() ? Integer.parseInt(option.group(1)) : USUAL_TIMEOUT_MILLIS;
  }

  private static String url(Setting setting) {
    String url = setting.jdbcUrl(EXAMPLE);
    if (url.matches("(?is).*(@|\\buser=).*")) {
      throw setting.error("must hold no login; use user and password_file.");
    }
    if (url.matches("(?s).*%(?!\\p{XDigit}{2}).*")) {
      throw setting.error("has a % that starts no escape; write it as %25.");
    }
    if (!url.matches("(?s)jdbc:mysql://[^/?]*/[^/?]+(\\?.*)?")) {
      throw setting.error("must name a host and a database, as " + EXAMPLE + " does.");
    }
    if (url.contains("socketTimeout") && !TIMEOUT.matcher(url).find()) {
      throw setting.error("must give socketTimeout in milliseconds, with at most nine digits.");
    }
    if (url.toLowerCase(Locale.ROOT).contains("localinfile")) {
      throw setting.error(
          "must not let the server read local files; Footfall needs no such option.");
    }
    return url;
  }
}
