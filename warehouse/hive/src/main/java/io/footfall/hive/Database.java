package io.footfall.hive;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import io.footfall.FootfallException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.thrift.transport.TTransportException;

/** One session's way to our database on a HiveServer2. */
record Database(Connection connection, String name) {
  private static final int PARTITIONS_PER_STATEMENT = 500;
  private static final int LONGEST_COMPLAINT = 400;
  private static final Pattern DEEPER_CAUSE = Pattern.compile("(?m)^Caused by: (.*)");

  String qualified(String table) {
    return Hql.name(name) + "." + Hql.name(table);
  }

  /** Runs a statement whose failure the caller words, since it may be a user's. */
  void attempt(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw shortened(e);
    }
  }

  void execute(String action, String sql) {
    try {
      attempt(sql);
    } catch (SQLException e) {
      throw cannot(action, e);
    }
  }

  /** Has names without a database mean this one. */
  void use() {
    execute("use the database " + name, "USE " + Hql.name(name));
  }

  void createIfAbsent() {
    // Asked first, because a user who was given a database may have no right to create one.
    if (!pairs("SHOW DATABASES LIKE " + Hql.literal(name)).containsKey(name)) {
      execute("create the database " + name, "CREATE DATABASE IF NOT EXISTS " + Hql.name(name));
    }
  }

  Set<String> tables() {
    return pairs("SHOW TABLES IN " + Hql.name(name)).keySet();
  }

  Map<String, String> properties(String table) {
    return pairs("SHOW TBLPROPERTIES " + qualified(table));
  }

  /** Runs a {@code CREATE TABLE}, by which Hive also makes the table's folder. */
  void createTable(String table, String sql, Path folder) {
    execute("create the table " + table, sql);
    if (!Files.isDirectory(folder)) {
      throw new FootfallException(
          "Cannot use Hive: it does not see %s as this machine does; put the data folder on the cluster's file system."
              .formatted(folder));
    }
  }

  /** Hive is asked whether it is a view, since after a failure the register cannot tell. */
  void drop(String table) {
    String kind = pairs("SHOW VIEWS IN " + Hql.name(name)).containsKey(table) ? "VIEW " : "TABLE ";
    execute("drop the table " + table, "DROP " + kind + qualified(table));
  }

  /** Takes clauses like {@code PARTITION (day = '2013-09-18') LOCATION '...'}. */
  void addPartitions(String table, List<String> partitions) {
    alterPartitions(table, "ADD IF NOT EXISTS ", partitions, " ");
  }

  void dropPartitions(String table, List<String> partitions) {
    alterPartitions(table, "DROP IF EXISTS ", partitions, ", ");
  }

  void alter(String table, String change) {
    execute("change the table " + table, "ALTER TABLE " + qualified(table) + " " + change);
  }

  static FootfallException cannot(String action, SQLException cause) {
    return new FootfallException(
        "Cannot %s on Hive: %s; see HiveServer2's log, and run again."
            .formatted(action, cause.getMessage()),
        cause);
  }

  /**
   * The same failure without the stack traces that Hive puts into its messages.
   *
   * @throws FootfallException if the fault is not the statement's, as the server has gone
   */
  static SQLException shortened(SQLException failure) {
    if (Iterables.any(Throwables.getCausalChain(failure), TTransportException.class::isInstance)) {
      throw new FootfallException(
          "Cannot go on with Hive: the connection was lost; see that HiveServer2 is up, and run"
              + " again.",
          failure);
    }
    return new SQLException(complaint(failure), failure);
  }

  static String complaint(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    String line =
        DEEPER_CAUSE
            .matcher(message)
            .results()
            .map((MatchResult cause) -> cause.group(1))
            .reduce((outer, inner) -> inner)
            .orElseGet(() -> message.lines().findFirst().orElse(""));
    String plain =
        line.replaceFirst("^Error while \\w+ statement: (FAILED: )?", "")
            .replaceAll("\\b([a-z]\\w*\\.)+\\w+(Exception|Error): ", "");
    return Ascii.truncate(plain, LONGEST_COMPLAINT, "...");
  }

  private void alterPartitions(String table, String verb, List<String> all, String separator) {
    for (List<String> some : Iterables.partition(all, PARTITIONS_PER_STATEMENT)) {
      alter(table, verb + String.join(separator, some));
    }
  }

  /** The last column of each row, by the first. */
  private Map<String, String> pairs(String sql) {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      int last = rows.getMetaData().getColumnCount();
      Map<String, String> pairs = new HashMap<>();
      while (rows.next()) {
        pairs.put(rows.getString(1), rows.getString(last));
      }
      return pairs;
    } catch (SQLException e) {
      throw cannot("look into the database " + name, shortened(e));
    }
  }
}
