package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CollectToHdfsIT {
  @RegisterExtension static final Stack STACK = new Stack("hdfs");

  @TempDir Path folder;

  @Test
  void losesAndDoublesNoLineWhenTheAgentIsKilledAndHdfsIsDown() throws IOException {
    String landing = "hdfs://localhost:8020/" + folder.getFileName();
    Shell shell = new Shell(folder).with("HADOOP_CONF_DIR", Stack.FOLDER + "/hadoop");
    Files.writeString(folder.resolve("footfall.yaml"), "collect: {landing: '" + landing + "'}");
    List<String> collect = STACK.inside(Shell.FOOTFALL, "collect", "web1/access.log*");
    int lines;
    try (BusyLog log = new BusyLog(folder.resolve("web1"))) {
      try (Background agent = new Background(shell, collect).awaitOutput("Following")) {
        Background.await(
            "hits in the open file",
            () -> !STACK.footfall(shell, "import").succeeded().matches("(?s).*\n +hits +0\n.*"));
        log.rotateByRename();
        agent.killChild();
      }
      try (Background agent = new Background(shell, collect).awaitOutput("Following")) {
        Background.await(
            "a second file",
            () ->
                STACK
                        .hadoop(shell, "fs", "-ls", "-C", landing)
                        .succeeded()
                        .split("\\.landed")
                        .length
                    > 2);
        STACK.down("hdfs");
        agent.awaitOutput("Cannot deliver to " + landing);
        log.copyTruncate();
        STACK.up("hdfs");
        agent.awaitOutput("Delivering to " + landing + " again");
        log.awaitMore(100);
        assertThat(agent.stop()).isZero();
        assertThat(agent.output().lines()).hasSize(3);
      }
      log.awaitMore(100);
      log.finish();
      lines = log.written() + 1;
    }
    STACK.footfall(shell, "collect", "--once", "web1/access.log*").succeeded();

    Background.await(
        "HDFS to close the interrupted file",
        () -> STACK.footfall(shell, "import").err().isEmpty());
    assertThat(shell.footfall("sql", "--format", "csv", BusyLog.COUNTS).succeeded().lines())
        .containsExactly("server,hits,paths,rejects", ",%d,%<d,0".formatted(lines));
    assertThat(STACK.hadoop(shell, "fs", "-ls", landing + "/archive/*/*").succeeded().lines())
        .isNotEmpty()
        .allMatch(entry -> entry.startsWith("-rw-------") && entry.endsWith(".landed"));
  }
}
