package io.footfall.export;

import io.footfall.settings.MySqlSettings;
import io.footfall.table.Table;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Lets a report query what was exported. All its queries see the same export. */
public final class ExportedTables {
  private static final String VERB = "report from";

  /** What is done with the connection. */
  @FunctionalInterface
  public interface Reader {
    void read(Connection connection) throws IOException, SQLException;
  }

  private ExportedTables() {}

  public static void read(
      MySqlSettings settings, Map<String, String> environment, List<Table> tables, Reader reader)
      throws IOException {
    try (MySql mySql = MySql.open(settings, environment)) {
      Inventory inventory = Inventory.read(mySql);
      for (Table table : tables) {
        if (!inventory.fits(table)) {
          throw Faults.refusal(
              VERB,
              settings,
              "its table %s is missing or has other columns; run footfall export"
                  .formatted(table.name()));
        }
      }
      reader.read(mySql.connection());
    } catch (SQLException e) {
      throw Faults.explain(VERB, settings, e);
    }
  }
}
