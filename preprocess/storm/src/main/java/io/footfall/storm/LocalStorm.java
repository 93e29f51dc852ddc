package io.footfall.storm;

import io.footfall.FootfallException;
import io.footfall.store.Disk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.jspecify.annotations.Nullable;

/** Storm within this process, until the process ends. All that must last is in Kafka. */
final class LocalStorm {
  private static final int ZOOKEEPER_TICK_MILLIS = 2000;
  private static final int ZOOKEEPER_CLIENTS = 60;

  private static volatile boolean succeeded;
  private static volatile @Nullable Path scratchInUse;

  private LocalStorm() {}

  /** With {@code endless}, a signal is the usual way to stop, and so a success from now on. */
  static void prepareEnd(boolean endless) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(endless)));
  }

  static void start(Plan plan) {
    try {
      Path scratch = Files.createTempDirectory("footfall-storm-");
      scratchInUse = scratch;
      System.setProperty("java.io.tmpdir", scratch.toString());
      Map<String, Object> daemons =
          Map.of(
              Config.STORM_ZOOKEEPER_SERVERS,
              List.of(InetAddress.getLoopbackAddress().getHostAddress()),
              Config.STORM_ZOOKEEPER_PORT,
              startZooKeeper(scratch.resolve("zookeeper")),
              Config.STORM_LOCAL_HOSTNAME,
              "localhost",
              DaemonConfig.STORM_METRIC_STORE_CLASS,
              NoOpMetricStore.class.getName());
      new LocalCluster.Builder()
          .withDaemonConf(daemons)
          .withSupervisors(1)
          .withPortsPerSupervisor(1)
          .build()
          .submitTopology(Topology.name(plan), Topology.config(), Topology.build(plan));
    } catch (Exception e) {
      throw new FootfallException(
          "Cannot start Storm: %s; check the temporary folder.".formatted(Outage.words(e)), e);
    }
  }

  /** Makes the coming end of the process a success. */
  static void succeed() {
    succeeded = true;
  }

  /** The one that Storm would start listens on every interface. */
  private static int startZooKeeper(Path folder) throws IOException, InterruptedException {
    System.setProperty("zookeeper.forceSync", "no");
    System.setProperty("zookeeper.preAllocSize", "1024");
    NIOServerCnxnFactory port = new NIOServerCnxnFactory();
    port.configure(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), ZOOKEEPER_CLIENTS);
    port.startup(new ZooKeeperServer(folder.toFile(), folder.toFile(), ZOOKEEPER_TICK_MILLIS));
    return port.getLocalPort();
  }

  /** Storm's own shutdown takes many seconds, and saves nothing that the next start needs. */
  private static void end(boolean endless) {
    boolean signalled =
        Thread.getAllStackTraces().keySet().stream()
            .anyMatch(thread -> thread.getName().matches("SIG\\w+ handler"));
    boolean success = succeeded || (endless && signalled);
    Path scratch = scratchInUse;
    if (scratch != null) {
      try {
        Disk.deleteTree(scratch);
      } catch (IOException stillInUse) {
        // What is left holds no line and no secret.
      }
    }
    if (success || scratch != null) {
      Runtime.getRuntime().halt(success ? 0 : 1);
    }
  }
}
