package io.footfall.settings;

import java.util.Locale;

/**
 * The MySQL or MariaDB database that the statistics are exported to.
 *
 * @param visits whether the table {@code visits} is exported too
 */
public record MySqlSettings(
    String url, String user, Secret password, Method method, boolean visits) {
  private static final String EXAMPLE = "jdbc:mysql://host/footfall";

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
    return new MySqlSettings(
        url(section.get("url")),
        section.get("user").valueOr("footfall", "a name", name -> name),
        section.get("password_file").secret("FOOTFALL_MYSQL_PASSWORD"),
        section.get("method").choiceOr(Method.JDBC),
        section.get("visits").isTrue());
  }

  /** The host, port and database. */
  public String address() {
    return url.replaceFirst("^jdbc:mysql://", "").replaceFirst("(?s)\\?.*", "");
  }

  private static String url(Setting setting) {
    String url = setting.jdbcUrl(EXAMPLE);
    if (!url.matches("(?s)jdbc:mysql://[^/?]*/[^/?]+(\\?.*)?")) {
      throw setting.error("must name a host and a database, as " + EXAMPLE + " does.");
    }
    if (url.toLowerCase(Locale.ROOT).contains("localinfile")) {
      throw setting.error(
          "must not let the server read local files; the export needs no such option.");
    }
    return url;
  }
}
