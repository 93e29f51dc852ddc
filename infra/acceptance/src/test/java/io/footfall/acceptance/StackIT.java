package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class StackIT {
  @RegisterExtension static final Stack STACK = new Stack("mariadb");

  @TempDir Path folder;

  @Test
  void hasNoNetworkButLoopback() throws IOException {
    String links =
        new Shell(folder).run(STACK.inside("ip", "-oneline", "link", "show", "up")).succeeded();

    assertThat(links.lines()).singleElement().asString().startsWith("1: lo:");
  }

  @Test
  void keepsAServersDataWhileItIsDown() throws IOException {
    Path password = Stack.FOLDER.resolve("mysql-password");
    STACK.mariadb("footfall", "create database footfall_kept");

    STACK.down("mariadb");
    Shell.Result status = new Shell(folder).run(Stack.script("status", "mariadb"));
    STACK.up("mariadb");

    assertThat(status).isEqualTo(new Shell.Result(1, "mariadb    down\n", ""));
    assertThat(STACK.mariadb("footfall", "show databases")).contains("footfall_kept");
    assertThat(Files.getPosixFilePermissions(password))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void sparesAProcessThatHasTheIdOfAServerThatEnded() throws IOException {
    Process stranger = new ProcessBuilder("sleep", "600").start();
    try {
      Path pids = Files.createDirectories(folder.resolve("pids"));
      Files.writeString(pids.resolve("hive"), stranger.pid() + " 1 an-earlier-boot\n");

      new Shell(Shell.HOME)
          .with("FOOTFALL_STACK", folder.toString())
          .run(List.of("infra/stack", "down"))
          .succeeded();

      assertThat(pids).isEmptyDirectory();
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }
}
