package io.footfall.servers;

import java.util.function.BooleanSupplier;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.util.ExitUtil;
import org.slf4j.LoggerFactory;

/** Tells infra/stack how a start went: by a line in the log, or by the end of the process. */
final class Startup {
  interface Daemons {
    void start() throws Exception;
  }

  private Startup() {}

  static void announce(Daemons daemons) {
    // Lets daemons that share a process register metrics of the same name.
    DefaultMetricsSystem.setMiniClusterMode(true);
    try {
      daemons.start();
      System.out.println("ready for connections");
      Thread.currentThread().join();
    } catch (Throwable failure) {
      LoggerFactory.getLogger(Startup.class).error("Cannot start", failure);
      ExitUtil.terminate(1);
    }
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(50);
    }
  }
}
