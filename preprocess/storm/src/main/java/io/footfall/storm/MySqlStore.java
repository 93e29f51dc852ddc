package io.footfall.storm;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import com.mysql.cj.jdbc.NonRegisteringDriver;
import com.mysql.cj.jdbc.exceptions.PacketTooBigException;
import io.footfall.export.Faults;
import io.footfall.export.MySql;
import io.footfall.export.Schema;
import io.footfall.history.ErasedClient;
import io.footfall.live.LiveFault;
import io.footfall.live.LiveHits;
import io.footfall.live.LiveMinutes;
import io.footfall.live.LiveRow;
import io.footfall.live.LiveStore;
import io.footfall.live.PageView;
import io.footfall.settings.MySqlSettings;
import io.footfall.table.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Live rows in MySQL. New hits and what they add to their minutes commit together. */
final class MySqlStore implements LiveStore {
  private static final int STATEMENT_LENGTH = 512 << 10;
  private static final int PAGE_ROWS = 5000;
  private static final int EXPIRED_AT_ONCE = 50_000;
  private static final int DUPLICATE_KEY = 1062;
  private static final int NO_SUCH_TABLE = 1146;

  /** Too large a row or packet, a wrong character, a failed check, and a trigger's refusal. */
  private static final Set<Integer> BAD_ROW_CODES = Set.of(1118, 1153, 1366, 1644, 3819, 4025);

  /** Too many connections, a shutdown, a lock's time-out, a deadlock and a killed session. */
  private static final Set<Integer> OUTAGE_CODES = Set.of(1040, 1053, 1205, 1213, 1317, 1927);

  private static final String ADDING =
      LiveMinutes.MEASURES.stream()
          .map(field -> "%1$s = %1$s + VALUES(%1$s)".formatted(Schema.quote(field.name())))
          .collect(joining(", ", " ON DUPLICATE KEY UPDATE ", ""));

  @FunctionalInterface
  private interface Work<T> {
    T run(MySql mySql) throws SQLException;
  }

  private final MySqlSettings settings;
  private final Map<String, String> environment;
  private final Access access;
  private volatile @Nullable MySql session;

  MySqlStore(MySqlSettings settings, Map<String, String> environment, Access access) {
    this.access = access;
    this.settings = settings;
    this.environment = environment;
  }

  @Override
  public String name() {
    return "MySQL at " + settings.address();
  }

  @Override
  public void add(List<LiveRow> hits) {
    transact(
        mySql -> {
          List<LiveRow> fresh = hits;
          // Repeats are rare, so it looks for them only once one has shown.
          while (!insertUnlessRepeated(mySql, fresh)) {
            Set<LiveRow.Key> stored = storedKeys(mySql, hits);
            fresh = hits.stream().filter(hit -> !stored.contains(hit.key())).toList();
          }
          return insert(mySql, LiveMinutes.TABLE, LiveMinutes.of(fresh, 1), ADDING);
        });
  }

  @Override
  public void remove(List<LiveRow> hits) {
    transact(
        mySql -> {
          String condition = " WHERE " + hasKeyOf(hits);
          List<LiveRow> stored = select(mySql, LiveHits.TABLE, condition + " FOR UPDATE");
          mySql.execute("DELETE FROM " + LiveHits.TABLE.name() + condition);
          insert(mySql, LiveMinutes.TABLE, LiveMinutes.of(stored, -1), ADDING);
          return mySql.execute(
              "DELETE FROM %s WHERE hits <= 0".formatted(LiveMinutes.TABLE.name()));
        });
  }

  @Override
  public List<LiveRow> read(Table table, LiveRow.@Nullable Key after) {
    String time = MySqlTables.key(table, 0);
    String id = MySqlTables.key(table, 1);
    String condition =
        after == null
            ? ""
            : " WHERE %1$s > %2$s OR (%1$s = %2$s AND %3$s > %4$s)"
                .formatted(time, MySqlTables.time(after.time()), id, after.id());
    String order = " ORDER BY %s, %s LIMIT %s".formatted(time, id, PAGE_ROWS);
    return transact(
        mySql -> {
          try {
            return select(mySql, table, condition + order);
          } catch (SQLException e) {
            if (access == Access.READ && e.getErrorCode() == NO_SUCH_TABLE) {
              return List.of();
            }
            throw e;
          }
        });
  }

  @Override
  public void readPageViews(long minute, Consumer<LiveRow> reader) {
    String sql =
        "%s WHERE hit_time >= %s AND hit_time < %s AND pageview ORDER BY hit_time, line_id"
            .formatted(
                MySqlTables.select(LiveHits.TABLE, PageView.FIELDS),
                MySqlTables.time(minute),
                MySqlTables.time(minute + 60));
    transact(
        mySql -> {
          mySql.query(
              sql, row -> reader.accept(MySqlTables.read(LiveHits.TABLE, PageView.FIELDS, row)));
          return minute;
        });
  }

  @Override
  public boolean expire(long minute) {
    return transact(
        mySql -> {
          long most = 0;
          for (Table table : List.of(LiveHits.TABLE, LiveMinutes.TABLE)) {
            String time = MySqlTables.key(table, 0);
            long deleted =
                mySql.execute(
                    "DELETE FROM %s WHERE %s < %s ORDER BY %s LIMIT %s"
                        .formatted(
                            table.name(), time, MySqlTables.time(minute), time, EXPIRED_AT_ONCE));
            most = Math.max(most, deleted);
          }
          return most < EXPIRED_AT_ONCE;
        });
  }

  @Override
  public List<ErasedClient> erased() {
    return transact(
        mySql -> {
          List<ErasedClient> clients = new ArrayList<>();
          mySql.query(
              "SELECT client_hash, is_address FROM %s ORDER BY 1".formatted(MySqlTables.ERASED),
              row -> clients.add(new ErasedClient(row.getLong(1), row.getBoolean(2))));
          return clients;
        });
  }

  @Override
  public void setErased(List<ErasedClient> clients) {
    transact(
        mySql -> {
          mySql.execute("DELETE FROM " + MySqlTables.ERASED);
          for (ErasedClient client : clients) {
            mySql.execute(
                "INSERT INTO %s VALUES (%s, %s)"
                    .formatted(MySqlTables.ERASED, client.hash(), client.isAddress()));
          }
          return clients.size();
        });
  }

  @Override
  public void close() {
    MySql open = session;
    session = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException broken) {
      // The server rolls back what a lost session leaves.
    }
  }

  private static boolean insertUnlessRepeated(MySql mySql, List<LiveRow> hits) throws SQLException {
    try {
      insert(mySql, LiveHits.TABLE, hits, "");
      return true;
    } catch (SQLException e) {
      // A unique index of the user's own is no sign of a repeat.
      if (e.getErrorCode() != DUPLICATE_KEY
          || !String.valueOf(e.getMessage()).contains("PRIMARY")) {
        throw e;
      }
      mySql.rollback();
      return false;
    }
  }

  private static int insert(MySql mySql, Table table, List<LiveRow> rows, String ending)
      throws SQLException {
    String head = "INSERT INTO %s (%s) VALUES".formatted(table.name(), MySqlTables.columns(table));
    StringBuilder sql = new StringBuilder();
    for (int i = 0; i < rows.size(); i++) {
      MySqlTables.appendValues(table, rows.get(i), sql.append(sql.isEmpty() ? head : ","));
      if (sql.length() >= STATEMENT_LENGTH || i == rows.size() - 1) {
        mySql.execute(sql.append(ending).toString());
        sql.setLength(0);
      }
    }
    return rows.size();
  }

  private static Set<LiveRow.Key> storedKeys(MySql mySql, List<LiveRow> hits) throws SQLException {
    Set<LiveRow.Key> keys = new HashSet<>();
    mySql.query(
        "SELECT %s, line_id FROM %s WHERE %s"
            .formatted(
                MySqlTables.seconds(LiveHits.HIT_TIME), LiveHits.TABLE.name(), hasKeyOf(hits)),
        row -> keys.add(new LiveRow.Key(row.getLong(1), row.getLong(2))));
    return keys;
  }

  private static List<LiveRow> select(MySql mySql, Table table, String rest) throws SQLException {
    List<LiveRow> rows = new ArrayList<>();
    mySql.query(
        MySqlTables.select(table, table.fields()) + rest,
        row -> rows.add(MySqlTables.read(table, table.fields(), row)));
    return rows;
  }

  /** In the form that both servers read as ranges of the primary key. */
  private static String hasKeyOf(List<LiveRow> hits) {
    StringJoiner seconds = new StringJoiner(" OR ").setEmptyValue("FALSE");
    hits.stream()
        .map(LiveRow::key)
        .collect(groupingBy(LiveRow.Key::time, mapping(key -> "" + key.id(), joining(","))))
        .forEach(
            (time, ids) ->
                seconds.add(
                    "(hit_time = " + MySqlTables.time(time) + " AND line_id IN (" + ids + "))"));
    return seconds.toString();
  }

  private <T> T transact(Work<T> work) {
    try {
      MySql mySql = session();
      T result = work.run(mySql);
      mySql.commit();
      return result;
    } catch (SQLException e) {
      close();
      // The export's words end by asking for another run, which a topology makes by itself.
      String sentence = String.valueOf(Faults.explain(access.verb, settings, e).getMessage());
      throw new LiveFault(
          kind(e),
          sentence.replace(", and run again", "").replace("GRANT SELECT,", "GRANT SELECT, UPDATE,"),
          e);
    } catch (LiveFault e) {
      close();
      throw e;
    }
  }

  /** The server ends a session that was idle for long, as a dashboard's is overnight. */
  private MySql session() throws SQLException {
    MySql open = session;
    if (open != null && open.connection().isValid(access.patienceSeconds)) {
      return open;
    }
    close();
    return connect();
  }

  private MySql connect() throws SQLException {
    MySql opened = MySql.open(new NonRegisteringDriver(), settings, environment);
    session = opened;
    opened.connection().setNetworkTimeout(Runnable::run, access.patienceSeconds * 1000);
    if (access == Access.WRITE) {
      MySqlTables.prepare(opened, name());
      MySqlTables.tryGrants(opened);
    }
    return opened;
  }

  private static LiveFault.Kind kind(SQLException fault) {
    String state = String.valueOf(fault.getSQLState());
    if (fault instanceof PacketTooBigException
        || BAD_ROW_CODES.contains(fault.getErrorCode())
        || state.startsWith("22")
        || state.startsWith("23")) {
      return LiveFault.Kind.BAD_ROW;
    }
    return state.startsWith("08") || OUTAGE_CODES.contains(fault.getErrorCode())
        ? LiveFault.Kind.OUTAGE
        : LiveFault.Kind.SETUP;
  }
}
