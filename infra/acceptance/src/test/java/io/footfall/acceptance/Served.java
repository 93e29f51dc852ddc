package io.footfall.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A {@code footfall serve} on a free port of loopback, and a script's way of asking it. */
final class Served implements AutoCloseable {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final Background process;
  final URI root;

  Served(Shell shell, String... options) throws IOException {
    process =
        new Background(
            shell,
            Stream.concat(Stream.of(Shell.FOOTFALL, "serve", "--port", "0"), Stream.of(options))
                .toList());
    String output = process.awaitOutput("Dashboard: http://127.0.0.1:").output();
    root = URI.create(output.replaceFirst("(?s).*Dashboard: (\\S+).*", "$1"));
  }

  static String encode(String parameter) {
    return URLEncoder.encode(parameter, UTF_8);
  }

  /** A line for the live view. */
  static String lineOfNow(String client, String page, int status) {
    String time =
        DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US)
            .format(OffsetDateTime.now(ZoneOffset.UTC));
    return "%s - - [%s] \"GET %s HTTP/1.1\" %d 512\n".formatted(client, time, page, status);
  }

  HttpRequest.Builder request(String path, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(root.resolve(path));
    return headers.length == 0 ? request : request.headers(headers);
  }

  HttpResponse<String> send(HttpRequest.Builder request) {
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  HttpResponse<String> get(String path, String... headers) {
    return send(request(path, headers));
  }

  byte[] bytes(String path, String... headers) {
    return CLIENT
        .sendAsync(request(path, headers).build(), HttpResponse.BodyHandlers.ofByteArray())
        .join()
        .body();
  }

  JsonObject json(String path) {
    HttpResponse<String> response = get(path);
    assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(200);
    return JsonParser.parseString(response.body()).getAsJsonObject();
  }

  /** The sentence of a request that must fail with a status. */
  String error(int status, String path, String... headers) {
    HttpResponse<String> response = get(path, headers);
    assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(status);
    return JsonParser.parseString(response.body()).getAsJsonObject().get("error").getAsString();
  }

  /** The raw values of one column of a panel. */
  List<String> column(String panel, String id) {
    JsonObject table = json("api/panels/" + panel);
    int position = members(table, "columns", "id").indexOf(id);
    return table.getAsJsonArray("rows").asList().stream()
        .map(row -> row.getAsJsonObject().getAsJsonArray("values").get(position).getAsString())
        .toList();
  }

  List<String> views() {
    List<String> views = members(json("api/state"), "views", "id");
    assertThat(views).contains("overview");
    return views;
  }

  /** One member of each object of a list. */
  static List<String> members(JsonObject parent, String list, String member) {
    return parent.getAsJsonArray(list).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(item -> item.get(member).isJsonNull() ? "" : item.get(member).getAsString())
        .toList();
  }

  /** The whole answer to a request that Java's client would not send. */
  String raw(String target, String host) throws IOException {
    try (Socket socket = new Socket(root.getHost(), root.getPort())) {
      socket
          .getOutputStream()
          .write(
              "GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n"
                  .formatted(target, host)
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  /** A server that is killed would leave its copy of the tables in the temporary folder. */
  @Override
  public void close() {
    try (process) {
      process.stop();
    }
  }
}
