package io.footfall.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.footfall.enrich.Origin;
import io.footfall.line.LineParser;
import io.footfall.net.Hosts;
import org.jspecify.annotations.Nullable;

/** Takes lines out of the JSON events of Logstash and Filebeat. */
final class Envelopes {
  private Envelopes() {}

  /**
   * What the message wraps, or else the message. A JSON access log may have the keys of an envelope
   * too, so what reads as a hit is none.
   */
  static Message open(Message message, LineParser parser) {
    byte[] bytes = message.bytes;
    int end = bytes.length;
    while (end > 0 && Character.isWhitespace(bytes[end - 1])) {
      end--;
    }
    if (message.isChunk || end == 0 || bytes[0] != '{' || parser.parse(bytes, 0, end) == null) {
      return message;
    }
    JsonElement event;
    try {
      event = JsonParser.parseString(new String(bytes, UTF_8));
    } catch (JsonParseException notOneObject) {
      return message;
    }
    String lines = text(event, "message");
    if (lines == null || text(event, "@timestamp") == null) {
      return message;
    }
    String site = text(event, "fields", "site");
    String offset = text(event, "log", "offset");
    String host = text(event, "host", "name");
    String path = text(event, "log", "file", "path");
    boolean hasFile = host != null && path != null;
    return message.unwrapped(
        hasFile ? host + "\n" + path : message.log,
        hasFile ? offset : null,
        new Origin(site == null ? null : Hosts.siteName(site), text(event, "fields", "server")),
        lines);
  }

  private static @Nullable String text(JsonElement event, String... keys) {
    JsonElement value = event;
    for (String key : keys) {
      value = value instanceof JsonObject object ? object.get(key) : null;
    }
    return value != null && value.isJsonPrimitive() ? value.getAsString() : null;
  }
}
