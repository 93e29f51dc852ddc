package io.footfall.settings;

import io.footfall.net.Hosts;
import io.footfall.net.Wildcard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is taken for a bot or for spam.
 *
 * @param byBehaviour whether visitors are judged by what they do, beside the hosts that refer them
 * @param spam referring domains that are spam, beside the built-in ones
 * @param notSpam referring domains that never are
 */
public record BotSettings(boolean byBehaviour, List<Wildcard> spam, List<Wildcard> notSpam) {
  private static final String DOMAINS = "domains such as example.com";

  static BotSettings parse(Setting section) {
    section.withKeys("by_behaviour", "spam", "not_spam");
    return new BotSettings(
        section.get("by_behaviour").isTrueOrUnset(),
        section.get("spam").listOr(List.of(), DOMAINS, BotSettings::domain),
        section.get("not_spam").listOr(List.of(), DOMAINS, BotSettings::domain));
  }

  private static @Nullable Wildcard domain(String text) {
    String name = Hosts.siteName(text);
    return name == null || name.contains(" ") || name.startsWith(".") ? null : new Wildcard(name);
  }
}
