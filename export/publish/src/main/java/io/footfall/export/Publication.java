package io.footfall.export;

import static io.footfall.export.Schema.quote;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;

/** Carries out a plan so that readers get all of it at one moment, or none. */
final class Publication {
  private final MySql mySql;
  private final Plan plan;
  private final Carrier carrier;
  private final Map<String, Long> rowsByTable = new TreeMap<>();

  private Publication(MySql mySql, Plan plan, Carrier carrier) {
    this.mySql = mySql;
    this.plan = plan;
    this.carrier = carrier;
  }

  /** Returns the rows that moved, by table. It may leave scratch tables. */
  static Map<String, Long> run(MySql mySql, Plan plan, Carrier carrier)
      throws IOException, SQLException {
    Publication publication = new Publication(mySql, plan, carrier);
    if (plan.reshapes()) {
      publication.fillNewTables();
      publication.swapTables();
    } else {
      publication.changeInPlace();
    }
    return publication.rowsByTable;
  }

  private void changeInPlace() throws IOException, SQLException {
    for (Plan.Change change : plan.changes()) {
      String name = change.table().name();
      mySql.execute("DELETE FROM %s WHERE %s".formatted(quote(name), change.outdated()));
      carry(change, name);
    }
    plan.after().write(mySql, plan.before(), name -> name);
    mySql.commit();
  }

  /** Builds a successor for each table that changes. Days that stay are copied in the server. */
  private void fillNewTables() throws IOException, SQLException {
    String collation = mySql.exactCollation();
    for (Plan.Change change : plan.changes()) {
      String name = change.table().name();
      String successor = Schema.incoming(name);
      if (change.create()) {
        mySql.execute(Schema.create(successor, Schema.definitions(change.table()), collation));
      } else {
        mySql.execute("CREATE TABLE %s LIKE %s".formatted(quote(successor), quote(name)));
        mySql.execute(
            "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s WHERE NOT (%4$s)"
                .formatted(
                    quote(successor),
                    Schema.columns(change.table()),
                    quote(name),
                    change.outdated()));
      }
      carry(change, successor);
    }
    for (Map.Entry<String, String> table : Receipt.DEFINITIONS.entrySet()) {
      mySql.execute(Schema.create(Schema.incoming(table.getKey()), table.getValue(), collation));
    }
    plan.after().write(mySql, Receipt.NONE, Schema::incoming);
    mySql.commit();
  }

  /** One RENAME is atomic over all its tables. */
  private void swapTables() throws SQLException {
    Set<String> replaced = new TreeSet<>(Receipt.DEFINITIONS.keySet());
    plan.changes().forEach(change -> replaced.add(change.table().name()));
    StringJoiner renames = new StringJoiner(", ", "RENAME TABLE ", "");
    for (String name : Sets.union(replaced, Set.copyOf(plan.inventory().published()))) {
      if (plan.inventory().has(name)) {
        renames.add(quote(name) + " TO " + quote(Schema.outgoing(name)));
      }
      if (!plan.obsolete().contains(name)) {
        // A table that stays goes out and back, so that the swap waits for its readers too.
        String source = replaced.contains(name) ? Schema.incoming(name) : Schema.outgoing(name);
        renames.add(quote(source) + " TO " + quote(name));
      }
    }
    mySql.execute(renames.toString());
  }

  private void carry(Plan.Change change, String target) throws IOException, SQLException {
    rowsByTable.put(
        change.table().name(), change.days().isEmpty() ? 0 : carrier.carry(change, target));
  }
}
