package io.footfall.servers;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/** A resource manager, a node manager and the job history in one process. */
final class Yarn {
  private Yarn() {}

  public static void main(String[] args) {
    Startup.announce(Yarn::start);
  }

  private static void start() throws InterruptedException {
    ResourceManager resourceManager = launch(new ResourceManager());
    NodeManager nodeManager = launch(new NodeManager());
    // Containers are processes of their own, which would outlive this one.
    ShutdownHookManager.get()
        .addShutdownHook(nodeManager::stop, NodeManager.SHUTDOWN_HOOK_PRIORITY);
    launch(new JobHistoryServer());
    Startup.await(() -> resourceManager.getResourceScheduler().getNumClusterNodes() > 0);
  }

  private static <S extends Service> S launch(S service) {
    service.init(new YarnConfiguration(new JobConf()));
    service.start();
    return service;
  }
}
