package io.footfall.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.settings.ScheduleSettings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A session with an Azkaban web server. It turns the errors that come as HTTP 200 into failures.
 */
public final class Azkaban {
  /** The failure action under which a failed job stops only those that depend on it. */
  static final String FINISH_ALL_POSSIBLE = "finishPossible";

  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(20);
  private static final Duration ANSWER_LIMIT = Duration.ofMinutes(2);
  private static final Duration UPLOAD_LIMIT = Duration.ofMinutes(30);
  private static final int LONGEST_MESSAGE = 500;

  /** It follows no redirect, which would take the password to another address. */
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(CONNECT_LIMIT)
          .build();

  private final URI url;
  private final String project;
  private @Nullable String session;

  private Azkaban(URI url, String project) {
    this.url = url;
    this.project = project;
  }

  public static Azkaban logIn(ScheduleSettings settings, Map<String, String> environment) {
    URI url = settings.url();
    if (url == null) {
      throw new UsageException(
          "Cannot reach Azkaban without its address: set schedule.url in footfall.yaml.");
    }
    String password = settings.password().read(environment);
    if (password == null) {
      throw new UsageException(
          "Cannot log in to Azkaban without a password: set schedule.password_file or"
              + " FOOTFALL_AZKABAN_PASSWORD.");
    }
    Azkaban azkaban = new Azkaban(url, settings.project());
    String action = "log in as " + settings.user();
    Map<String, String> login =
        Map.of("action", "login", "username", settings.user(), "password", password);
    JsonObject answer = azkaban.send(action, azkaban.form("", login));
    azkaban.session = text(answer, "session.id");
    if (azkaban.session.isEmpty()) {
      throw azkaban.failure(
          action, "the login was refused; check schedule.user and the password", null);
    }
    return azkaban;
  }

  String project() {
    return project;
  }

  /** Asks something. The action words a failure, as in "Cannot list the runs". */
  JsonObject get(String action, String page, Map<String, String> parameters) {
    return checked(action, send(action, request(page + "?" + encode(parameters))));
  }

  JsonObject post(String action, String page, Map<String, String> parameters) {
    return checked(action, send(action, form(page, parameters)));
  }

  /** The project's id and flows, or null if there is no such project. */
  @Nullable JsonObject findProject() {
    String action = "read the project " + project;
    String query = encode(Map.of("ajax", "fetchprojectflows", "project", project));
    JsonObject answer = send(action, request("manager?" + query));
    return answer.has("projectId") ? checked(action, answer) : null;
  }

  JsonObject existingProject(String action) {
    JsonObject found = findProject();
    if (found == null) {
      throw failure(
          action, "there is no project " + project + "; run footfall schedule deploy", null);
    }
    return found;
  }

  void upload(Path zip, String name) throws IOException {
    String boundary = UUID.randomUUID().toString();
    String field = "--" + boundary + "\r\nContent-Disposition: form-data; name=";
    String head =
        (field + "\"ajax\"\r\n\r\nupload\r\n")
            + (field + "\"project\"\r\n\r\n" + project + "\r\n")
            + (field + "\"file\"; filename=\"" + name + "\"\r\n")
            + "Content-Type: application/zip\r\n\r\n";
    HttpRequest.Builder request =
        request("manager")
            .timeout(UPLOAD_LIMIT)
            .header("Content-Type", "multipart/form-data; boundary=" + boundary)
            .POST(
                BodyPublishers.concat(
                    BodyPublishers.ofString(head),
                    BodyPublishers.ofFile(zip),
                    BodyPublishers.ofString("\r\n--" + boundary + "--\r\n")));
    checked("upload the flows", send("upload the flows", request));
  }

  FootfallException failure(String action, String reason, @Nullable Throwable cause) {
    return new FootfallException(
        "Cannot %s on Azkaban at %s: %s.".formatted(action, url, reason), cause);
  }

  /** A value as text, which is empty if it is absent. */
  static String text(JsonObject object, String key) {
    JsonElement value = object.get(key);
    if (value == null || value.isJsonNull()) {
      return "";
    }
    return value.isJsonPrimitive() ? value.getAsString() : value.toString();
  }

  /** The items of a list, which Azkaban leaves out when it has none. */
  static List<JsonElement> items(JsonObject object, String key) {
    JsonElement value = object.get(key);
    return value != null && value.isJsonArray() ? value.getAsJsonArray().asList() : List.of();
  }

  static List<JsonObject> objects(JsonObject object, String key) {
    return Lists.transform(items(object, key), JsonElement::getAsJsonObject);
  }

  private HttpRequest.Builder request(String page) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url.resolve(page))
            .timeout(ANSWER_LIMIT)
            .header("X-Requested-With", "XMLHttpRequest");
    // As a cookie, the session stays out of the server's access log.
    return session == null
        ? request
        : request.header("Cookie", "azkaban.browser.session.id=" + session);
  }

  private HttpRequest.Builder form(String page, Map<String, String> parameters) {
    return request(page)
        .header("Content-Type", "application/x-www-form-urlencoded; charset=UTF-8")
        .POST(BodyPublishers.ofString(encode(parameters)));
  }

  private JsonObject send(String action, HttpRequest.Builder request) {
    HttpResponse<String> response;
    try {
      response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException e) {
      throw failure(action, explain(e), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure(action, "the wait was interrupted", e);
    }
    if (response.statusCode() != 200) {
      throw failure(
          action,
          "it answered HTTP " + response.statusCode() + "; check schedule.url and the server's log",
          null);
    }
    try {
      // Some versions answer with nothing when they are asked about an unknown project.
      JsonElement answer = JsonParser.parseString(response.body());
      return answer.isJsonNull() ? new JsonObject() : answer.getAsJsonObject();
    } catch (JsonParseException | IllegalStateException e) {
      throw failure(action, "the answer is not Azkaban's; check schedule.url", e);
    }
  }

  private JsonObject checked(String action, JsonObject answer) {
    if (answer.has("error") || text(answer, "status").equals("error")) {
      String message = text(answer, answer.has("error") ? "error" : "message");
      String oneLine = message.strip().replaceAll("\\s+", " ");
      throw failure(action, "it says \"" + Printable.of(oneLine, LONGEST_MESSAGE) + "\"", null);
    }
    return answer;
  }

  private static String explain(IOException fault) {
    if (Throwables.getCausalChain(fault).stream()
        .anyMatch(GeneralSecurityException.class::isInstance)) {
      return "its certificate is not trusted for this name; name a trust store, as in"
          + " FOOTFALL_JAVA_OPTS=-Djavax.net.ssl.trustStore=FILE";
    }
    String cure = "; check schedule.url, and that the server is up";
    if (fault instanceof HttpTimeoutException) {
      return "it gave no answer in time" + cure;
    }
    return (fault instanceof ConnectException ? "it cannot be reached" : fault.getMessage()) + cure;
  }

  private static String encode(Map<String, String> parameters) {
    return parameters.entrySet().stream()
        .map(
            entry ->
                URLEncoder.encode(entry.getKey(), UTF_8)
                    + "="
                    + URLEncoder.encode(entry.getValue(), UTF_8))
        .collect(joining("&"));
  }
}
