package io.footfall.storm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.live.LiveFault;
import io.footfall.net.Authorities;
import io.footfall.settings.StreamSettings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Speaks the part of the HTTP interface that Elasticsearch and OpenSearch have in common. */
final class SearchClient {
  private static final Duration CONNECTING = Duration.ofSeconds(15);

  /** The errors of a bulk item that lie in its document. */
  private static final Set<String> BAD_DOCUMENT =
      Set.of("mapper_parsing_exception", "document_parsing_exception");

  private final StreamSettings.Search settings;
  private final @Nullable String authorization;
  private final HttpClient http;
  private final Access access;

  SearchClient(
      StreamSettings.Search settings,
      Map<String, String> environment,
      @Nullable String trusted,
      Access access) {
    String credentials =
        settings.user() + ":" + requireNonNullElse(settings.password().read(environment), "");
    HttpClient.Builder builder =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECTING);
    this.settings = settings;
    this.access = access;
    this.authorization =
        settings.user() == null
            ? null
            : "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    this.http = (trusted == null ? builder : builder.sslContext(trusting(trusted))).build();
  }

  Access access() {
    return access;
  }

  String name() {
    return "the search server at " + settings.url().getAuthority();
  }

  JsonObject call(String method, String path, String body) {
    return requireNonNull(callOrNull(method, path, body, null));
  }

  /** Returns null for an error of the tolerated type. */
  @Nullable JsonObject callOrNull(
      String method, String path, String body, @Nullable String tolerated) {
    HttpResponse<String> response = send(method, path, body);
    JsonObject answer = parse(response.body());
    if (answer != null && response.statusCode() / 100 == 2) {
      return answer;
    }
    JsonElement error = answer == null ? null : answer.get("error");
    if (type(error).equals(tolerated)) {
      return null;
    }
    throw fault(response.statusCode(), error);
  }

  /**
   * Sends actions that are visible on return. One that an earlier one has overtaken is no error.
   */
  void bulk(CharSequence actions) {
    JsonObject answer =
        call("POST", "_bulk?refresh=true&filter_path=errors,items.*.error", actions.toString());
    if (!answer.has("items")) {
      return;
    }
    for (JsonElement item : answer.getAsJsonArray("items")) {
      JsonElement error =
          item.getAsJsonObject().asMap().values().iterator().next().getAsJsonObject().get("error");
      if (BAD_DOCUMENT.contains(type(error))) {
        throw fault(
            LiveFault.Kind.BAD_ROW, "it reports " + type(error), "check its mappings", null);
      }
      if (!type(error).equals("version_conflict_engine_exception")) {
        throw fault(503, error);
      }
    }
  }

  /** For an answer that the server gave although part of the work failed. */
  LiveFault incomplete() {
    return fault(LiveFault.Kind.OUTAGE, "some shards do not answer", "check its health", null);
  }

  private HttpResponse<String> send(String method, String path, String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(settings.url() + path))
            .timeout(Duration.ofSeconds(access.patienceSeconds))
            .header(
                "Content-Type",
                path.startsWith("_bulk") ? "application/x-ndjson" : "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    try {
      return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      if (Throwables.getCausalChain(e).stream().anyMatch(CertificateException.class::isInstance)
          || Throwables.getRootCause(e) instanceof GeneralSecurityException) {
        throw fault(
            LiveFault.Kind.SETUP,
            "its certificate is not trusted (%s)".formatted(Outage.words(e)),
            "check stream.search.ca_file",
            e);
      }
      throw fault(
          LiveFault.Kind.OUTAGE,
          e instanceof ConnectException
              ? "it takes no connection"
              : "the connection failed (%s)".formatted(Outage.words(e)),
          "start it, or mend stream.search.url",
          e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private LiveFault fault(int status, @Nullable JsonElement error) {
    if (error instanceof JsonObject outer
        && outer.get("root_cause") instanceof JsonArray causes
        && !causes.isEmpty()) {
      return fault(status, causes.get(0));
    }
    String said =
        error instanceof JsonObject details
            ? "it reports %s (%s)"
                .formatted(type(error), Printable.firstLine("" + details.get("reason")))
            : "it answers with status " + status;
    if (status == 401 || status == 403) {
      return fault(
          LiveFault.Kind.SETUP,
          said,
          "check stream.search.user, its rights, and the password in %s or %s"
              .formatted(settings.password().variable(), settings.password().setting()),
          null);
    }
    if (status == 413) {
      return fault(LiveFault.Kind.BAD_ROW, said, "let it take larger requests", null);
    }
    return status == 429 || status >= 500
        ? fault(LiveFault.Kind.OUTAGE, said, "check its health", null)
        : fault(LiveFault.Kind.SETUP, said, "check stream.search.url and the indexes there", null);
  }

  private LiveFault fault(
      LiveFault.Kind kind, String what, String cure, @Nullable Throwable cause) {
    return new LiveFault(
        kind, "Cannot %s %s: %s; %s.".formatted(access.verb, name(), what, cure), cause);
  }

  private static String type(@Nullable JsonElement error) {
    return error instanceof JsonObject details && details.has("type")
        ? details.get("type").getAsString()
        : "";
  }

  /** A proxy in front of the server may answer with a page. */
  private static @Nullable JsonObject parse(String body) {
    try {
      return JsonParser.parseString(body) instanceof JsonObject answer ? answer : null;
    } catch (JsonParseException e) {
      return null;
    }
  }

  private static SSLContext trusting(String pem) {
    try {
      return Authorities.trusting(pem.getBytes(UTF_8));
    } catch (GeneralSecurityException | IOException e) {
      throw new UsageException(
          "Cannot read stream.search.ca_file: %s; give certificates in PEM form."
              .formatted(Outage.words(e)),
          e);
    }
  }
}
