package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Debian's nginx on loopback, as one process that serves a folder and logs in its own format. */
final class Nginx implements AutoCloseable {
  private final Path log;
  private final int port;
  private final Background process;

  Nginx(Path folder, Path site, String serverLines) throws IOException {
    log = folder.resolve("access.log");
    port = Background.freePort();
    Files.writeString(
        folder.resolve("nginx.conf"),
        """
        daemon off;
        master_process off;
        pid nginx.pid;
        events {}
        http {
          types { text/html html; text/javascript js; }
          client_body_temp_path temp;
          fastcgi_temp_path temp;
          proxy_temp_path temp;
          scgi_temp_path temp;
          uwsgi_temp_path temp;
          server {
            listen 127.0.0.1:%d;
            root "%s";
            access_log "%s";
            %s
          }
        }
        """
            .formatted(port, site, log, serverLines));
    process =
        new Background(
            new Shell(folder),
            List.of(
                "/usr/sbin/nginx", "-p", folder.toString(), "-c", "nginx.conf", "-e", "stderr"));
    Background.await(
        "nginx", () -> Files.exists(folder.resolve("nginx.pid")) || !process.isRunning());
    assertThat(process.isRunning()).as(process.output()).isTrue();
  }

  String url(String target) {
    return "http://127.0.0.1:" + port + target;
  }

  Path log() {
    return log;
  }

  List<String> lines() {
    try {
      return Files.readAllLines(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.close();
  }
}
