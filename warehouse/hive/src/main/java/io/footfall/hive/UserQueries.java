package io.footfall.hive;

import com.google.common.reflect.Reflection;
import io.footfall.FootfallException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Has a user's query see the tables as it would on DuckDB, by defining them in a WITH clause. */
final class UserQueries {
  private static final Pattern START =
      Pattern.compile("(?i)(?:\\s|--.*|/\\*(?s:.*?)\\*/)*+(?:(with\\b)|(?=select\\b|from\\b|\\())");
  private static final Pattern ALL_COLUMNS =
      Pattern.compile("(?i)(select|distinct|all|[,.])\\s*\\*");

  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"[^\"]*+\"|`[^`]*+`|--.*|/\\*(?s:.*?)\\*/");
  private static final Pattern WRITES_FILES =
      Pattern.compile("(?i)\\b(insert\\s+(into|overwrite)|load\\s+data|truncate|concatenate)\\b");

  private final Map<String, String> reordered;
  private final Map<String, String> replaced;

  /**
   * Both maps hold a query for each table's name.
   *
   * @param reordered tables that differ only in having the day last, which shows in {@code *}
   * @param replaced tables that Hive has in another state
   */
  UserQueries(Map<String, String> reordered, Map<String, String> replaced) {
    this.reordered = reordered;
    this.replaced = replaced;
  }

  /** The same connection, with statements that rewrite their queries and fail with few words. */
  Connection on(Connection connection) {
    return Reflection.newProxy(
        Connection.class,
        (proxy, method, arguments) -> {
          Object result = call(connection, method, arguments);
          return method.getReturnType() == Statement.class ? rewriting(result) : result;
        });
  }

  String rewrite(String given) {
    // DuckDB takes a closing semicolon, and Hive does not.
    String query = given.replaceFirst("[;\\s]+$", "");
    if (WRITES_FILES.matcher(QUOTED_OR_COMMENT.matcher(query).replaceAll(" ")).find()) {
      throw new FootfallException(
          "Cannot run the query on Hive: it would write files, and could damage the data folder;"
              + " use Beeline to fill tables of your own.");
    }
    Matcher start = START.matcher(query);
    Map<String, String> tables = new LinkedHashMap<>(replaced);
    for (String table : tables.keySet()) {
      if (defines(query, table)) {
        throw new FootfallException(
            "Cannot run the query on Hive: its table %s is not up to date, and WITH takes that name; choose another name there."
                .formatted(table));
      }
    }
    if (ALL_COLUMNS.matcher(query).find()) {
      tables.putAll(reordered);
      tables.keySet().removeIf(table -> defines(query, table));
    }
    if (tables.isEmpty() || !start.lookingAt()) {
      return query;
    }
    // On the query's own first line, so that Hive's line numbers hold.
    return query.substring(0, start.group(1) == null ? start.end() : start.start(1))
        + Hql.with(tables)
        + (start.group(1) == null ? "" : ",")
        + query.substring(start.end());
  }

  private static boolean defines(String query, String table) {
    return Pattern.compile("(?i)\\b" + table + "`?\\s*(\\([^()]*\\)\\s*)?as\\s*\\(")
        .matcher(query)
        .find();
  }

  private Statement rewriting(Object statement) {
    return Reflection.newProxy(
        Statement.class,
        (proxy, method, arguments) -> {
          if (arguments != null
              && arguments[0] instanceof String query
              && method.getName().startsWith("execute")) {
            arguments[0] = rewrite(query);
          }
          return call(statement, method, arguments);
        });
  }

  private static Object call(Object target, Method method, Object @Nullable [] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SQLException failure
          ? Database.shortened(failure)
          : e.getTargetException();
    }
  }
}
