package io.footfall.servers;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.service.Service;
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
    launch(new NodeManager());
    Runtime.getRuntime().addShutdownHook(new Thread(Yarn::endContainers));
    launch(new JobHistoryServer());
    Startup.await(() -> resourceManager.getResourceScheduler().getNumClusterNodes() > 0);
  }

  /** They would outlive this process, and the node manager takes many seconds to stop them. */
  private static void endContainers() {
    ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
  }

  private static <S extends Service> S launch(S service) {
    service.init(new YarnConfiguration(new JobConf()));
    service.start();
    return service;
  }
}
