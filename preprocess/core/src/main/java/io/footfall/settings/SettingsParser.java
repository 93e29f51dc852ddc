package io.footfall.settings;

import com.google.common.base.Splitter;
import io.footfall.net.AddressRange;
import io.footfall.net.Hosts;
import io.footfall.net.PagePattern;
import io.footfall.settings.Settings.Input;
import io.footfall.settings.Settings.PageViews;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys of the settings file, with their defaults and the values that each takes. */
final class SettingsParser {
  static final String SITE = "a name such as example.com";

  private static final Pattern DURATION =
      Pattern.compile("(\\d{1,6}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?)");

  private static final List<String> PRIVATE_AND_CLOUDFLARE =
      Splitter.on(' ')
          .splitToList(
              "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 127.0.0.0/8 ::1/128 fc00::/7"
                  + " 103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 104.16.0.0/13 104.24.0.0/14"
                  + " 108.162.192.0/18 131.0.72.0/22 141.101.64.0/18 162.158.0.0/15 172.64.0.0/13"
                  + " 173.245.48.0/20 188.114.96.0/20 190.93.240.0/20 197.234.240.0/22"
                  + " 198.41.128.0/17 2400:cb00::/32 2405:8100::/32 2405:b500::/32 2606:4700::/32"
                  + " 2803:f800::/32 2a06:98c0::/29 2c0f:f248::/32");

  private SettingsParser() {}

  static Settings parse(Setting root) {
    root.withKeys(
        "site",
        "hosts",
        "inputs",
        "timezone",
        "trusted_proxies",
        "country_database",
        "pageviews",
        "visits",
        "privacy",
        "data",
        "statistics",
        "engine",
        "hadoop",
        "hive",
        "mysql",
        "business",
        "collect",
        "formats",
        "schedule",
        "report",
        "mail",
        "sections",
        "goals",
        "funnels",
        "bots",
        "dashboard",
        "stream");
    Setting visits = root.get("visits").withKeys("timeout", "visitor");
    Setting privacy = root.get("privacy");
    PageViews pageViews = pageViews(root.get("pageviews"));
    return new Settings(
        root.get("site").valueOr(Settings.DEFAULT_SITE, SITE, Hosts::siteName),
        SiteHosts.parse(root.get("hosts")),
        root.get("inputs").items().stream().map(SettingsParser::input).toList(),
        zoneOrUtc(root.get("timezone")),
        root.get("trusted_proxies")
            .listOr(PRIVATE_AND_CLOUDFLARE, "ranges such as 10.0.0.0/8", AddressRange::parse),
        root.get("country_database").pathOrNull(),
        privacy.get("key_file").secret("FOOTFALL_KEY"),
        pageViews,
        visits
            .get("timeout")
            .valueOr("30m", "a time such as 90s, 30m or 2h", SettingsParser::duration),
        visits
            .get("visitor")
            .valueOr("ip+agent", "ip+agent, ip, user or cookie:NAME", VisitorBasis::parse),
        root.get("data").locationOrNull(),
        root.get("statistics").pathOrNull(),
        root.get("engine").choiceOr(Settings.Engine.THREADS),
        HadoopSettings.parse(root.get("hadoop")),
        root.get("hive").isSet() ? HiveSettings.parse(root.get("hive")) : null,
        root.get("mysql").isSet() ? MySqlSettings.parse(root.get("mysql")) : null,
        BusinessSettings.parse(root.get("business")),
        CollectSettings.parse(root.get("collect")),
        FormatSettings.parse(root.get("formats")),
        PrivacySettings.parse(privacy),
        ScheduleSettings.parse(root.get("schedule")),
        ReportSettings.parse(root.get("report"), root.get("mail")),
        AnalysisSettings.parse(root, pageViews.parameters()),
        BotSettings.parse(root.get("bots")),
        DashboardSettings.parse(root.get("dashboard")),
        StreamSettings.parse(root.get("stream")));
  }

  private static Input input(Setting item) {
    if (!item.isMapping()) {
      return new Input(item.location(), null, null);
    }
    if (!item.withKeys("path", "site", "server").get("path").isSet()) {
      throw item.error("must give a path for each input.");
    }
    return new Input(
        item.get("path").location(),
        item.get("site").valueOrNull(SITE, Hosts::siteName),
        item.get("server").valueOrNull("a name", name -> name));
  }

  private static PageViews pageViews(Setting section) {
    section.withKeys(
        "methods", "statuses", "include", "exclude", "parameters", "count_bots", "from_tag");
    for (Setting list : List.of(section.get("methods"), section.get("statuses"))) {
      if (list.isSet() && list.items().isEmpty()) {
        throw list.error("is empty, so nothing would be a page view; list one, or leave it out.");
      }
    }
    String patterns = "patterns that start with / or *";
    return new PageViews(
        section
            .get("methods")
            .listOr(List.of("GET"), "methods such as [GET, HEAD]", SettingsParser::method),
        section
            .get("statuses")
            .listOr(List.of("200", "304"), "statuses such as [200, 304]", SettingsParser::status),
        section
            .get("include")
            .listOr(
                List.of(),
                patterns + " and have no query",
                text -> text.contains("?") ? null : pathPattern(text)),
        section.get("exclude").listOr(List.of(), patterns, SettingsParser::pathPattern),
        section
            .get("parameters")
            .listOr(
                List.of("p", "page_id", "id"),
                "names such as [p, id]",
                Setting.matching("[^\\s,&=?]+")),
        section.get("count_bots").isTrue(),
        TaggedSites.parse(section.get("from_tag")));
  }

  private static @Nullable PagePattern pathPattern(String text) {
    return text.startsWith("/") || text.startsWith("*") ? new PagePattern(text) : null;
  }

  private static @Nullable String method(String text) {
    return text.matches("[A-Za-z_-]+") ? text.toUpperCase(Locale.ROOT) : null;
  }

  private static @Nullable Integer status(String text) {
    return text.matches("[1-9][0-9][0-9]") ? Integer.valueOf(text) : null;
  }

  static ZoneId zoneOrUtc(Setting setting) {
    return setting.valueOr("UTC", "a zone such as Europe/Paris", SettingsParser::zone);
  }

  private static @Nullable ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException unknown) {
      return ZoneId.getAvailableZoneIds().stream()
          .filter(text::equalsIgnoreCase)
          .findAny()
          .map(ZoneId::of)
          .orElse(null);
    }
  }

  static @Nullable Duration duration(String text) {
    Matcher parts = DURATION.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return null;
    }
    char unit = parts.group(2).charAt(0);
    Duration duration = Duration.parse((unit == 'd' ? "P" : "PT") + parts.group(1) + unit);
    return duration.isZero() ? null : duration;
  }
}
