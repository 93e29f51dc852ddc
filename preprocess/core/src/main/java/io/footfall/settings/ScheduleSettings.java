package io.footfall.settings;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The Azkaban server and when its flows run.
 *
 * @param command where the executor has Footfall, if not where this machine has it
 * @param dailyAt by the clock of the {@code timezone} setting
 * @param sla how long a run may take before {@code failureTo} is told
 */
public record ScheduleSettings(
    @Nullable URI url,
    String user,
    Secret password,
    String project,
    @Nullable Path command,
    int hourlyMinute,
    LocalTime dailyAt,
    int retries,
    Duration retryWait,
    List<String> failureTo,
    Duration sla) {

  static ScheduleSettings parse(Setting section) {
    section.withKeys(
        "url",
        "user",
        "password_file",
        "project",
        "command",
        "hourly_minute",
        "daily_at",
        "retries",
        "retry_wait",
        "failure_to",
        "sla");
    return new ScheduleSettings(
        section.get("url").isSet()
            ? section.get("url").httpUrl("https://azkaban.example.com:8443")
            : null,
        section.get("user").valueOr("azkaban", "a name", name -> name),
        section.get("password_file").secret("FOOTFALL_AZKABAN_PASSWORD"),
        section
            .get("project")
            .valueOr(
                "footfall",
                "a letter and then letters, digits, - or _",
                Setting.matching("[A-Za-z][\\w-]{0,63}")),
        section.get("command").pathOrNull(),
        section.get("hourly_minute").valueOr("5", "from 0 to 59", text -> numberUpTo(59, text)),
        section.get("daily_at").valueOr("06:30", "a time such as 06:30", ScheduleSettings::time),
        section.get("retries").valueOr("3", "from 0 to 99", text -> numberUpTo(99, text)),
        section.get("retry_wait").valueOr("2m", "a time such as 2m", SettingsParser::duration),
        section
            .get("failure_to")
            .listOr(
                List.of(),
                "addresses such as ops@example.com",
                // Azkaban splits at commas and spaces, and evaluates what follows a $.
                Setting.matching("[\\w.+'=-]+@[\\w.-]+")),
        section.get("sla").valueOr("1h", "whole minutes, as in 45m or 2h", ScheduleSettings::sla));
  }

  private static @Nullable Integer numberUpTo(int most, String text) {
    return text.matches("\\d\\d?") && Integer.parseInt(text) <= most ? Integer.valueOf(text) : null;
  }

  private static @Nullable LocalTime time(String text) {
    Matcher parts = Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)").matcher(text);
    return parts.matches()
        ? LocalTime.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)))
        : null;
  }

  private static @Nullable Duration sla(String text) {
    Duration limit = SettingsParser.duration(text);
    return limit == null || limit.toSecondsPart() > 0 ? null : limit;
  }
}
