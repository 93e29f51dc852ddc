package io.footfall.storm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.footfall.settings.Secret;
import io.footfall.settings.StreamSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class SearchClientTest {
  @Test
  void takesAMissingPasswordAsEmpty() throws IOException {
    List<String> authorizations = new CopyOnWriteArrayList<>();
    HttpServer server = HttpServer.create(new InetSocketAddress("localhost", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            authorizations.add(exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
          }
        });
    server.start();
    try {
      StreamSettings.Search settings =
          new StreamSettings.Search(
              URI.create("http://localhost:" + server.getAddress().getPort() + "/"),
              "footfall",
              "reader",
              new Secret("FOOTFALL_SEARCH_PASSWORD", "stream.search.password_file", null),
              null);
      new SearchClient(settings, Map.of(), null, Access.READ).call("POST", "_search", "{}");
    } finally {
      server.stop(0);
    }

    assertThat(authorizations)
        .containsExactly("Basic " + Base64.getEncoder().encodeToString("reader:".getBytes(UTF_8)));
  }
}
