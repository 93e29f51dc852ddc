package io.footfall.clickstream;

import com.google.common.base.Splitter;
import io.footfall.Bundled;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The search engines, networks, assistants and mail services of {@code referrers.txt}. */
final class KnownReferrers {
  /** A service, with the parameters in which it names what was searched for. */
  record Service(Channel channel, List<String> keywordParameters) {}

  private static final Pattern COUNTRY_ENDING = Pattern.compile("\\.(com|(com?\\.)?[a-z]{2})$");
  private static final Map<String, Service> SERVICES = load();

  private KnownReferrers() {}

  /** The service of the longest listed domain that the host is or ends in. */
  static @Nullable Service of(String host) {
    String anyCountry = COUNTRY_ENDING.matcher(host).replaceFirst(".*");
    int from = 0;
    do {
      Service service = listed(host, from);
      if (service == null && from < anyCountry.length()) {
        service = listed(anyCountry, from);
      }
      if (service != null) {
        return service.channel() == Channel.REFERRAL ? null : service;
      }
      from = host.indexOf('.', from) + 1;
    } while (from > 0);
    return null;
  }

  private static @Nullable Service listed(String host, int from) {
    String domain = host.substring(from);
    Service ofSubdomains = from == 0 ? null : SERVICES.get("*." + domain);
    return ofSubdomains == null ? SERVICES.get(domain) : ofSubdomains;
  }

  static String list() {
    return Bundled.text(KnownReferrers.class, "referrers.txt");
  }

  private static Map<String, Service> load() {
    Map<String, Service> services = new HashMap<>();
    for (String line : list().lines().toList()) {
      if (!line.isBlank() && !line.startsWith("#")) {
        List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(line);
        Service service =
            new Service(
                Channel.valueOf(words.get(0).toUpperCase(Locale.ROOT)),
                words.get(1).equals("-") ? List.of() : Splitter.on(',').splitToList(words.get(1)));
        words.subList(2, words.size()).forEach(domain -> services.put(domain, service));
      }
    }
    return services;
  }
}
