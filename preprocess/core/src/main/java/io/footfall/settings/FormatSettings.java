package io.footfall.settings;

import io.footfall.format.ApacheFormat;
import io.footfall.format.FormatException;
import io.footfall.format.KeyMapping;
import io.footfall.format.NginxFormat;
import io.footfall.format.Template;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Log formats that the user describes, and what some logs do not say of themselves.
 *
 * @param haproxyCaptures the request headers that HAProxy captures, in order and in lower case
 * @param localZone the zone of times that are logged with no offset
 */
public record FormatSettings(
    List<Template> templates,
    List<KeyMapping> mappings,
    List<String> haproxyCaptures,
    ZoneId localZone) {

  static FormatSettings parse(Setting section) {
    section.withKeys("apache", "nginx", "json", "haproxy_captures", "local_timezone");
    Setting zone = section.get("local_timezone");
    List<Template> templates = new ArrayList<>();
    for (Setting item : section.get("apache").items()) {
      templates.addAll(explained(item, () -> ApacheFormat.parse(pasted(item, "LogFormat"))));
      if (!zone.isSet() && templates.stream().anyMatch(ApacheFormat::needsLocalZone)) {
        throw item.error(
            "has %Z in a time, and a name such as CST may mean several zones; set"
                + " formats.local_timezone to the server's zone, or log %z.");
      }
    }
    for (Setting item : section.get("nginx").items()) {
      templates.addAll(explained(item, () -> NginxFormat.parse(pasted(item, "log_format"))));
    }
    return new FormatSettings(
        List.copyOf(templates),
        section.get("json").items().stream().map(FormatSettings::mapping).toList(),
        section
            .get("haproxy_captures")
            .listOr(
                List.of(),
                "headers such as [Host, User-Agent]",
                name -> name.matches("[\\w-]+") ? name.toLowerCase(Locale.ROOT) : null),
        SettingsParser.zoneOrUtc(zone));
  }

  private static String pasted(Setting item, String directive) {
    return item.value("a " + directive + " directive, on the lines below a |", text -> text);
  }

  private static KeyMapping mapping(Setting item) {
    item.withKeys(KeyMapping.ROLES.keySet().toArray(String[]::new));
    Map<String, String> keys = new HashMap<>();
    for (String role : KeyMapping.ROLES.keySet()) {
      if (item.get(role).isSet()) {
        keys.put(role, item.get(role).value("a key such as request.uri", key -> key));
      }
    }
    return explained(item, () -> KeyMapping.of(keys));
  }

  private static <T> T explained(Setting item, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (FormatException e) {
      throw item.error(String.valueOf(e.getMessage()));
    }
  }
}
