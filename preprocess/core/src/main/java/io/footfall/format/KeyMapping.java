package io.footfall.format;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;

/** A JSON format. The name of each slot is its key, with dots between nested keys. */
public record KeyMapping(String name, List<Slot> slots) {
  /** What the settings can name a key for. */
  public static final ImmutableMap<String, Meaning> ROLES =
      ImmutableMap.<String, Meaning>builder()
          .put("time", Meaning.TIME)
          .put("client", Meaning.CLIENT)
          .put("status", Meaning.STATUS)
          .put("request", Meaning.REQUEST)
          .put("method", Meaning.METHOD)
          .put("path", Meaning.TARGET)
          .put("query", Meaning.QUERY)
          .put("protocol", Meaning.PROTOCOL)
          .put("bytes", Meaning.BYTES)
          .put("referrer", Meaning.REFERRER)
          .put("user_agent", Meaning.AGENT)
          .put("host", Meaning.HOST)
          .put("user", Meaning.USER)
          .put("forwarded_for", Meaning.FORWARDED_FOR)
          .put("cookies", Meaning.COOKIES)
          .put("duration_s", Meaning.SECONDS)
          .put("duration_ms", Meaning.MILLISECONDS)
          .put("duration_us", Meaning.MICROSECONDS)
          .put("duration_ns", Meaning.NANOSECONDS)
          .buildOrThrow();

  /** The user's mapping, from the keys of some {@link #ROLES}. */
  public static KeyMapping of(Map<String, String> keysByRole) {
    List<Slot> slots =
        ROLES.entrySet().stream()
            .filter(role -> keysByRole.containsKey(role.getKey()))
            .map(role -> new Slot(role.getValue(), keysByRole.getOrDefault(role.getKey(), "")))
            .toList();
    String missing = Slot.missingFrom(slots);
    if (missing != null) {
      throw new FormatException(
          "names no key for the %s; give time, client, status, and request or path."
              .formatted(missing));
    }
    if (slots.stream().map(Slot::name).distinct().count() < slots.size()) {
      throw new FormatException("names one key twice; give each key one meaning.");
    }
    return new KeyMapping("your JSON keys", slots);
  }
}
