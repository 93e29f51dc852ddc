package io.footfall.export;

import io.footfall.settings.MySqlSettings;
import io.footfall.store.Snapshot;
import io.footfall.table.Table;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What MySQL holds at one moment, for a reader that changes nothing. */
public final class Published implements AutoCloseable {
  private static final String VERB = "check";

  /**
   * What the next export has to do.
   *
   * @param tables the exported tables that are there as declared
   * @param absent those that are missing or have other columns
   * @param days the days of each of {@code tables} that have changed or gone since the last export
   * @param obsolete tables that are no longer exported
   */
  public record Backlog(
      List<Table> tables,
      List<String> absent,
      Map<Table, Set<LocalDate>> days,
      List<String> obsolete) {}

  private final MySqlSettings settings;
  private final MySql mySql;
  private final Inventory inventory;
  private final Receipt receipt;

  private Published(MySqlSettings settings, MySql mySql) throws SQLException {
    this.settings = settings;
    this.mySql = mySql;
    try {
      inventory = Inventory.read(mySql);
      // The first read of a table fixes the moment for all later ones.
      receipt = Receipt.read(mySql, inventory);
    } catch (SQLException e) {
      mySql.close();
      throw e;
    }
  }

  public static Published open(MySqlSettings settings, Map<String, String> environment) {
    try {
      return new Published(settings, MySql.open(settings, environment));
    } catch (SQLException e) {
      throw Faults.explain(VERB, settings, e);
    }
  }

  /** Fails where an export of this state would be refused. */
  public Backlog backlog(Snapshot state) {
    List<Table> tables = Plan.exportedTables(state, settings);
    Plan plan = Plan.of(inventory, receipt, Receipt.of(state, tables), tables, false);
    String obstacle = plan.obstacle(false);
    if (obstacle != null) {
      throw Faults.refusal(VERB, settings, obstacle);
    }
    Backlog backlog =
        new Backlog(new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>(), plan.obsolete());
    for (Table table : tables) {
      if (inventory.fits(table)) {
        backlog.tables.add(table);
        backlog.days.put(table, receipt.daysThatDiffer(plan.after(), table.name()));
      } else {
        backlog.absent.add(table.name());
      }
    }
    return backlog;
  }

  public void read(Table table, Consumer<Row> rows) {
    try {
      mySql.query(
          Row.Dialect.MYSQL.select(table, Schema.quote(table.name())),
          row -> rows.accept(Row.read(table, row)));
    } catch (SQLException e) {
      throw Faults.explain(VERB, settings, e);
    }
  }

  @Override
  public void close() {
    try {
      mySql.close();
    } catch (SQLException e) {
      throw Faults.explain(VERB, settings, e);
    }
  }
}
