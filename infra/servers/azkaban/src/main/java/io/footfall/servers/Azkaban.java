package io.footfall.servers;

import azkaban.database.DataSourceUtils;
import azkaban.utils.Props;
import azkaban.webapp.AzkabanSingleServer;
import java.sql.Connection;
import java.sql.Statement;

/** Starts Azkaban with the settings and the schema of the working folder. */
public final class Azkaban {
  private Azkaban() {}

  public static void main(String[] arguments) {
    try {
      Props settings = new Props(null, "azkaban.properties");
      try (Connection database = DataSourceUtils.getDataSource(settings).getConnection();
          Statement statement = database.createStatement()) {
        statement.execute("RUNSCRIPT FROM 'schema.sql'");
      }
      AzkabanSingleServer.main(new String[] {"-conf", "."});
      System.out.println("ready for connections");
    } catch (Throwable failure) {
      failure.printStackTrace();
      // Azkaban's threads would keep a half-started server alive.
      System.exit(1);
    }
  }
}
