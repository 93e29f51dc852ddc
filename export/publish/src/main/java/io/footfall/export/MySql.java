package io.footfall.export;

import static java.util.Objects.requireNonNullElse;

import io.footfall.Part;
import io.footfall.Recipe;
import io.footfall.settings.MySqlSettings;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One session with the MySQL or MariaDB database that the settings name. */
public final class MySql implements AutoCloseable {
  private static final int GREETING_MILLIS = 30_000;
  private static final int TABLE_LOCK_SECONDS = 60;
  private static final int IDLE_SECONDS = 8 * 3600;

  /** Overrides those of the server's defaults that would change or withhold rows. */
  static final String SESSION_VARIABLES =
      "sql_mode='STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION',time_zone='+00:00',"
          + "sql_safe_updates=0,sql_select_limit=18446744073709551615";

  /** Takes the rows of a result, one call for each. */
  @FunctionalInterface
  public interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  private final Connection connection;

  private MySql(Connection connection) {
    this.connection = connection;
  }

  /** The session does not commit by itself, and takes a value that does not fit as an error. */
  public static MySql open(MySqlSettings settings, Map<String, String> environment)
      throws SQLException {
    return Part.MYSQL.within(() -> open(Part.MYSQL.load(Driver.class), settings, environment));
  }

  /** For a class path that has the driver, and may be on a machine that has no parts. */
  public static MySql open(Driver driver, MySqlSettings settings, Map<String, String> environment)
      throws SQLException {
    Properties options = new Properties();
    options.setProperty("user", settings.user());
    options.setProperty("password", password(settings, environment));
    // These override the URL. Without local files, a server has no way to ask for one.
    options.setProperty("allowLoadLocalInfile", "false");
    options.setProperty("characterEncoding", "UTF-8");
    options.setProperty("rewriteBatchedStatements", "true");
    // A second connection would have neither the lock nor the transaction.
    options.setProperty("autoReconnect", "false");
    options.setProperty("connectTimeout", Integer.toString(GREETING_MILLIS));
    options.setProperty("socketTimeout", Integer.toString(GREETING_MILLIS));
    MySql mySql = new MySql(driver.connect(settings.url(), options));
    try {
      mySql.connection.setNetworkTimeout(Runnable::run, settings.longestSilenceMillis());
      mySql.prepareSession();
      return mySql;
    } catch (SQLException e) {
      mySql.close();
      throw e;
    }
  }

  static String password(MySqlSettings settings, Map<String, String> environment) {
    return requireNonNullElse(settings.password().read(environment), "");
  }

  private void prepareSession() throws SQLException {
    execute(
        "SET SESSION %s, lock_wait_timeout = %d, wait_timeout = %d"
            .formatted(SESSION_VARIABLES, TABLE_LOCK_SECONDS, IDLE_SECONDS));
    execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    connection.setAutoCommit(false);
  }

  /** Takes the database's export lock, which the server frees when this session ends. */
  void lock(Runnable beforeWaiting) throws SQLException {
    String name = "footfall-" + Recipe.of(value("SELECT DATABASE()"));
    if (!tryLock(name, 0)) {
      beforeWaiting.run();
      while (!tryLock(name, 1)) {
        // The holder is still at work. One long wait would pass for a silent server.
      }
    }
  }

  private boolean tryLock(String name, int seconds) throws SQLException {
    return "1".equals(value("SELECT GET_LOCK('%s', %d)".formatted(name, seconds)));
  }

  /** The collation that tells texts apart by any byte, trailing spaces included. */
  public String exactCollation() throws SQLException {
    return connection.getMetaData().getDatabaseProductVersion().contains("MariaDB")
        ? "utf8mb4_nopad_bin"
        : "utf8mb4_0900_bin";
  }

  /** Returns the number of rows that changed. */
  public long execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      return statement.executeLargeUpdate(sql);
    }
  }

  /** The result streams, so the reader must not use this session. */
  public void query(String sql, RowReader reader) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.setFetchSize(Integer.MIN_VALUE);
      try (ResultSet rows = statement.executeQuery(sql)) {
        while (rows.next()) {
          reader.read(rows);
        }
      }
    }
  }

  /** The first column of the first row, if there is one. */
  public @Nullable String value(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      return rows.next() ? rows.getString(1) : null;
    }
  }

  public Connection connection() {
    return connection;
  }

  PreparedStatement prepare(String sql) throws SQLException {
    return connection.prepareStatement(sql);
  }

  public void commit() throws SQLException {
    connection.commit();
  }

  public void rollback() throws SQLException {
    connection.rollback();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
