package io.footfall.settings;

/**
 * The MySQL or MariaDB database that the statistics are exported to.
 *
 * @param visits whether the table {@code visits} is exported too
 */
public record MySqlSettings(
    String url, String user, Secret password, Method method, boolean visits) {
  /** What moves the rows. */
  public enum Method {
    JDBC,
    SQOOP
  }

  static MySqlSettings parse(Setting section) {
    section.withKeys("url", "user", "password_file", "method", "visits");
    return new MySqlSettings(
        section.get("url").jdbcUrl("jdbc:mysql://host/footfall"),
        section.get("user").valueOr("footfall", "a name", name -> name),
        section.get("password_file").secret("FOOTFALL_MYSQL_PASSWORD"),
        section.get("method").choiceOr(Method.JDBC),
        section.get("visits").isTrue());
  }
}
