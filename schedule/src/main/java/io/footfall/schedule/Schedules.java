package io.footfall.schedule;

import static io.footfall.schedule.Azkaban.items;
import static io.footfall.schedule.Azkaban.objects;
import static io.footfall.schedule.Azkaban.text;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.footfall.settings.ScheduleSettings;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The schedules and SLAs of a project. They have a first time and a period rather than a cron
 * expression, because every version of Azkaban takes that, and tells the instant that it stored.
 */
final class Schedules {
  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("MM/dd/yyyy");
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("h,mm,a", Locale.US);

  private record Stored(String id, Instant first, String period) {}

  private final Azkaban azkaban;
  private final String projectId;
  private final ScheduleSettings settings;
  private final Instant now = Instant.now();

  Schedules(Azkaban azkaban, String projectId, ScheduleSettings settings) {
    this.azkaban = azkaban;
    this.projectId = projectId;
    this.settings = settings;
  }

  /** Makes a flow run as wanted, unless it does, and says how it stands. */
  String ensure(Timing wanted) {
    String flow = wanted.flow().label();
    if (isSet(wanted)) {
      return flow + " is scheduled already.";
    }
    boolean byUtc = !wanted.shifts(now) || !serverKeepsTheClockOf(wanted);
    schedule(wanted.flow(), (byUtc ? wanted.inUtc(now) : wanted).next(now));
    setSla(wanted.flow());
    if (!isSet(wanted)) {
      throw azkaban.failure(
          "schedule " + flow, "it did not keep the time or the SLA; see the server's log", null);
    }
    return "Scheduled %s %s%s.%s"
        .formatted(
            flow,
            wanted.describe(),
            settings.failureTo().isEmpty()
                ? ""
                : ", with an SLA of " + settings.sla().toMinutes() + " minutes",
            byUtc && wanted.shifts(now)
                ? " Azkaban is in another zone, so in summer time it runs that much later."
                : "");
  }

  private boolean isSet(Timing wanted) {
    Stored stored = read(wanted.flow());
    return stored != null
        && stored.period().equals(wanted.flow() == Flow.HOURLY ? "1 hour(s)" : "1 day(s)")
        && (wanted.isKeptFrom(stored.first(), now)
            || wanted.inUtc(now).isKeptFrom(stored.first(), now))
        && hasWantedSla(stored);
  }

  /** No call tells the server's zone, so this sees what it makes of a winter and a summer time. */
  private boolean serverKeepsTheClockOf(Timing wanted) {
    for (ZonedDateTime time : wanted.seasons(now)) {
      schedule(wanted.flow(), time);
      if (!existing(wanted.flow()).first().equals(time.toInstant())) {
        return false;
      }
    }
    return true;
  }

  /** Replaces the schedule, and drops its SLA. A time not in UTC is by the server's clock. */
  private void schedule(Flow flow, ZonedDateTime first) {
    // Azkaban 2.5 stores a new schedule at once, but a changed one only when it next fires.
    JsonObject old = fetch(azkaban, projectId, flow);
    if (old != null) {
      azkaban.post(
          "replace the schedule of " + flow.label(),
          "schedule",
          Map.of("action", "removeSched", "scheduleId", text(old, "scheduleId")));
    }
    String zone = first.getZone().equals(ZoneOffset.UTC) ? "UTC" : "local";
    azkaban.post(
        "schedule " + flow.label(),
        "schedule",
        Map.of(
            "ajax",
            "scheduleFlow",
            "projectName",
            azkaban.project(),
            "projectId",
            projectId,
            "flow",
            flow.label(),
            "scheduleDate",
            DATE.format(first),
            "scheduleTime",
            TIME.format(first) + "," + zone,
            "is_recurring",
            "on",
            "period",
            flow == Flow.HOURLY ? "1h" : "1d",
            "failureAction",
            Azkaban.FINISH_ALL_POSSIBLE,
            // The next run does what a skipped one would have done.
            "concurrentOption",
            "skip"));
  }

  /** The SLA mails and does not kill: a run that catches up on weeks must be able to finish. */
  private void setSla(Flow flow) {
    if (!settings.failureTo().isEmpty()) {
      String limit = settings.sla().toHours() + ":" + settings.sla().toMinutesPart();
      azkaban.post(
          "set the SLA of " + flow.label(),
          "schedule",
          Map.of(
              "ajax",
              "setSla",
              "scheduleId",
              existing(flow).id(),
              "slaEmails",
              String.join(",", settings.failureTo()),
              "settings[0]",
              ",SUCCESS," + limit + ",true,false"));
    }
  }

  private boolean hasWantedSla(Stored schedule) {
    JsonObject sla =
        azkaban.get(
            "read an SLA", "schedule", Map.of("ajax", "slaInfo", "scheduleId", schedule.id()));
    List<String> limits =
        objects(sla, "settings").stream().map(rule -> text(rule, "duration")).toList();
    List<String> told = items(sla, "slaEmails").stream().map(JsonElement::getAsString).toList();
    return settings.failureTo().isEmpty()
        ? limits.isEmpty()
        : limits.equals(List.of(settings.sla().toMinutes() + "m"))
            && told.equals(settings.failureTo());
  }

  private Stored existing(Flow flow) {
    Stored stored = read(flow);
    if (stored == null) {
      throw azkaban.failure(
          "schedule " + flow.label(), "it did not keep the schedule; see the server's log", null);
    }
    return stored;
  }

  private @Nullable Stored read(Flow flow) {
    JsonObject schedule = fetch(azkaban, projectId, flow);
    if (schedule == null) {
      return null;
    }
    // Only the list of all schedules has an instant. The other times are by an unnamed clock.
    return objects(
            azkaban.get("read the schedules", "schedule", Map.of("ajax", "loadFlow")), "items")
        .stream()
        .filter(item -> text(item, "projectname").equalsIgnoreCase(azkaban.project()))
        .filter(item -> text(item, "flowname").equals(flow.label()))
        .findAny()
        .map(
            item ->
                new Stored(
                    text(schedule, "scheduleId"),
                    Instant.ofEpochSecond(item.get("time").getAsLong() / 1000),
                    text(schedule, "period")))
        .orElse(null);
  }

  static @Nullable JsonObject fetch(Azkaban azkaban, String projectId, Flow flow) {
    return azkaban
        .get(
            "read the schedule of " + flow.label(),
            "schedule",
            Map.of("ajax", "fetchSchedule", "projectId", projectId, "flowId", flow.label()))
        .getAsJsonObject("schedule");
  }
}
