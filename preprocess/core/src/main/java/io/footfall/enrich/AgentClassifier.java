package io.footfall.enrich;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.gson.Gson;
import io.footfall.Bundled;
import io.footfall.enrich.AgentRules.Published;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads agents by the rules of uap-core, isbot and crawler-user-agents. Safe for many threads. */
public final class AgentClassifier {
  private static final Agent NONE = new Agent(null, null, null, null, Agent.OTHER_DEVICE);
  private static final char BEFORE_TAGS = '\t';
  private static final int REMEMBERED = 50_000;
  private static final int LONGEST_REMEMBERED = 400;

  /** The model in an Android agent. Makers name phones freely, so its words declare nothing. */
  private static final Pattern PHONE_MODEL =
      Pattern.compile(
          "(?<=Android [\\d.]{1,8};)(?:[^;()]{0,40};)?[^;()/@]{1,60}"
              + "(?: Build/[^;()]{0,60})?(?=[;()])"
              // Instagram and Facebook repeat the maker and the model.
              + "|(?<=Android \\(\\d\\d/)[^)]{1,200}|(?<=;FB(?:MF|BD|DV)/)[^;\\]]{1,60}");

  /** What add-ons and WeChat write into a person's agent, and the bot rules would match. */
  private static final Pattern ADD_ON = Pattern.compile("QQDownload|chromeframe|Process/tools");

  /** Tools that name themselves and that the published bot rules miss. */
  private static final Published MORE_BOTS =
      new Published("^aws-|botocore/|gtmetrix|wp rocket|lscache_", null);

  private static final Pattern SUBSCRIBERS = Pattern.compile("(?i) \\d+ (?:subscriber|reader)s?$");
  private static final Pattern CONTACT_HOST =
      Pattern.compile("(?<=://|@)(?:[\\w-]{1,40}\\.){1,4}[a-z]{2,20}");
  private static final Pattern ODD_PRODUCT =
      Pattern.compile("(?<=compatible; ?)(?!MSIE)\\p{L}[\\w .-]{0,39}");
  private static final Pattern NAMED_BOT =
      Pattern.compile("(?i)[a-z][\\w.-]{0,40}(?:bot|spider|crawler|fetcher)\\b");
  private static final Pattern FIRST_PRODUCT =
      Pattern.compile("^(?!Mozilla)[\\p{L}][\\w .-]{0,39}");

  private static final List<String> TABLETS =
      List.of("ipad", "kindle", "silk/", "playbook", "tablet;");
  private static final List<String> PHONES =
      List.of("mobi", "phone", "ipod", "opera mini", "blackberry", "symbian", "midp");
  private static final List<String> DESKTOPS =
      List.of("windows", "macintosh", "x11", "wayland", "cros ");
  private static final List<String> APPLIANCES =
      List.of(
          "smart-tv",
          "smarttv",
          "hbbtv",
          "android tv",
          "googletv",
          "appletv",
          "crkey",
          "bravia",
          "; aft",
          "web0s",
          "playstation",
          "xbox",
          "nintendo");

  record RuleFile(
      List<Published> browsers,
      List<Published> systems,
      List<Published> bots,
      List<Published> botNames) {

    static RuleFile bundled() {
      return new Gson().fromJson(Bundled.text(RuleFile.class, "agent-rules.json"), RuleFile.class);
    }
  }

  private final AgentRules browsers;
  private final AgentRules systems;
  private final AgentRules bots;
  private final AgentRules botNames;
  private final Map<String, Agent> remembered = new ConcurrentHashMap<>();

  public AgentClassifier() {
    RuleFile file = RuleFile.bundled();
    browsers = new AgentRules(file.browsers(), 0);
    systems = new AgentRules(file.systems(), 0);
    bots =
        new AgentRules(
            Stream.concat(file.bots().stream(), Stream.of(MORE_BOTS)).toList(),
            Pattern.CASE_INSENSITIVE);
    // The outer group makes the whole match the name. The tags follow it.
    botNames =
        new AgentRules(
            Lists.transform(
                file.botNames(),
                rule -> new Published("(" + rule.regex() + ")", "$1" + BEFORE_TAGS + rule.name())),
            0);
  }

  public Agent classify(@Nullable String header) {
    if (header == null) {
      return NONE;
    }
    Agent agent = remembered.get(header);
    if (agent == null) {
      agent = read(new AgentText(header));
      if (remembered.size() >= REMEMBERED) {
        remembered.clear();
      }
      if (header.length() <= LONGEST_REMEMBERED) {
        remembered.put(header, agent);
      }
    }
    return agent;
  }

  private Agent read(AgentText text) {
    String browser = browsers.name(text);
    String os = systems.name(text);
    if (bots.name(text) != null) {
      String withoutModel = PHONE_MODEL.matcher(text.text()).replaceAll(" K");
      AgentText declared = new AgentText(ADD_ON.matcher(withoutModel).replaceAll("K"));
      if (bots.name(declared) != null) {
        String listed = botNames.name(declared);
        int tags = listed == null ? 0 : listed.lastIndexOf(BEFORE_TAGS);
        return new Agent(
            botName(listed == null ? null : listed.substring(0, tags), declared),
            BotPurpose.of(listed == null ? "" : listed.substring(tags), declared.lowerCase())
                .code(),
            browser,
            os,
            Agent.OTHER_DEVICE);
      }
    }
    return new Agent(null, null, browser, os, device(text.lowerCase()));
  }

  private static String botName(@Nullable String listed, AgentText agent) {
    String name = listed == null ? null : CharMatcher.anyOf(" /;(").trimFrom(listed);
    // Some bots are listed by the address of their home page, which makes a poor name.
    if (name != null && !name.contains("/")) {
      return name;
    }
    for (Pattern guess : List.of(NAMED_BOT, FIRST_PRODUCT, ODD_PRODUCT, CONTACT_HOST)) {
      Matcher found = guess.matcher(agent.text());
      if (found.find()) {
        return SUBSCRIBERS.matcher(found.group().strip()).replaceFirst("");
      }
    }
    return requireNonNullElse(name, "(unnamed)");
  }

  private static String device(String agent) {
    if (holdsAny(agent, APPLIANCES)) {
      return Agent.OTHER_DEVICE;
    }
    if (holdsAny(agent, TABLETS) && !agent.contains("windows nt")) {
      return Agent.TABLET;
    }
    if (holdsAny(agent, PHONES)) {
      return Agent.PHONE;
    }
    // Android's browsers say "Mobile" on phones alone.
    if (agent.contains("android")) {
      return agent.contains("safari/") ? Agent.TABLET : Agent.PHONE;
    }
    return holdsAny(agent, DESKTOPS) ? Agent.DESKTOP : Agent.OTHER_DEVICE;
  }

  private static boolean holdsAny(String agent, List<String> words) {
    return words.stream().anyMatch(agent::contains);
  }
}
