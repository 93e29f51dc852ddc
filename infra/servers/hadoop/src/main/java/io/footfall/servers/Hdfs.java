package io.footfall.servers;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.FSNamesystem;
import org.apache.hadoop.hdfs.server.namenode.NameNode;

/** A name node and a data node in one process. */
final class Hdfs {
  private Hdfs() {}

  public static void main(String[] args) {
    Startup.announce(Hdfs::start);
  }

  private static void start() throws IOException, InterruptedException {
    HdfsConfiguration configuration = new HdfsConfiguration();
    URI names = FSNamesystem.getNamespaceDirs(configuration).iterator().next();
    if (!new File(names.getPath(), "current").exists()) {
      NameNode.format(configuration);
    }
    NameNode nameNode = NameNode.createNameNode(new String[0], configuration);
    DataNode.createDataNode(new String[0], configuration);
    Startup.await(() -> !nameNode.isInSafeMode());
  }
}
