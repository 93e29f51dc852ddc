package io.footfall.schedule;

import static io.footfall.schedule.Azkaban.objects;
import static io.footfall.schedule.Azkaban.text;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.gson.JsonObject;
import io.footfall.FootfallException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** The runs of a project's flows. */
public final class Executions {
  private static final int RUNS_SHOWN = 5;
  private static final int LOG_BYTES = 1 << 20;
  private static final int LOG_TRIES = 20;
  private static final Duration POLL = Duration.ofMillis(500);
  private static final String SUCCEEDED = "SUCCEEDED";
  private static final Set<String> ENDED =
      Set.of(SUCCEEDED, "FAILED", "KILLED", "FAILED_SUCCEEDED", "EXECUTION_STOPPED");

  /** What a job printed stands between Azkaban's own lines about its process. */
  private static final Pattern OUTPUT =
      Pattern.compile(
          "(?s)Working directory: [^\\n]*\\n(.*?)[^\\n]* Process (with id \\d+ )?completed");

  private static final Pattern PREFIX = Pattern.compile("^.*? (INFO|ERROR) - ?");

  private final Azkaban azkaban;
  private final Consumer<String> out;

  public Executions(Azkaban azkaban, Consumer<String> out) {
    this.azkaban = azkaban;
    this.out = out;
  }

  /**
   * Prints each flow's schedule and last runs. Says whether each flow's last ended run went well.
   */
  public boolean list(ZoneId zone) {
    String id = text(azkaban.existingProject("list the runs"), "projectId");
    DateTimeFormatter clock = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z").withZone(zone);
    boolean healthy = true;
    for (Flow flow : Flow.values()) {
      JsonObject schedule = Schedules.fetch(azkaban, id, flow);
      out.accept(
          schedule == null
              ? flow.label() + ": not scheduled"
              : "%s: next at %s by Azkaban's clock"
                  .formatted(flow.label(), text(schedule, "nextExecTime")));
      List<String> outcomes = new ArrayList<>();
      for (JsonObject run : recentRuns(flow)) {
        String status = text(run, "status");
        long start = run.get("submitTime").getAsLong();
        String took = "";
        if (ENDED.contains(status)) {
          outcomes.add(status);
          took = Math.max(0, run.get("endTime").getAsLong() - start) / 1000 + " s";
        }
        out.accept(
            "  %6s  %s  %-10s %8s"
                .formatted(
                    text(run, "execId"),
                    clock.format(Instant.ofEpochMilli(start)),
                    word(status),
                    took)
                .stripTrailing());
      }
      healthy &= outcomes.isEmpty() || outcomes.get(0).equals(SUCCEEDED);
    }
    return healthy;
  }

  /** Starts a flow, and prints what each attempt of each job printed, as it ends. */
  public void run(Flow flow, Map<String, String> parameters) {
    String action = "run " + flow.label();
    azkaban.existingProject(action);
    Map<String, String> request = new HashMap<>();
    parameters.forEach((name, value) -> request.put("flowOverride[" + name + "]", value));
    request.putAll(
        Map.of(
            "ajax",
            "executeFlow",
            "project",
            azkaban.project(),
            "flow",
            flow.label(),
            "failureAction",
            Azkaban.FINISH_ALL_POSSIBLE,
            // Beside another run, its steps wait for the data folder's lock.
            "concurrentOption",
            "ignore"));
    String id = text(azkaban.post(action, "executor", request), "execid");
    out.accept("Started " + flow.label() + " as run " + id + ".");
    String status = follow(flow, id);
    if (!status.equals(SUCCEEDED)) {
      throw new FootfallException(
          "Cannot finish %s: run %s has ended as %s; mend the cause, and the next run catches up."
              .formatted(flow.label(), id, word(status)));
    }
    out.accept("Run " + id + " succeeded.");
  }

  private String follow(Flow flow, String id) {
    Set<String> shown = new HashSet<>();
    while (true) {
      JsonObject run =
          azkaban.get(
              "follow run " + id, "executor", Map.of("ajax", "fetchexecflow", "execid", id));
      for (Step step : flow.steps()) {
        for (JsonObject job : objects(run, "nodes")) {
          if (text(job, "id").equals(step.label())) {
            showEndedAttempts(id, job, shown);
          }
        }
      }
      if (ENDED.contains(text(run, "status"))) {
        return text(run, "status");
      }
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
  }

  private void showEndedAttempts(String id, JsonObject job, Set<String> shown) {
    String name = text(job, "id");
    String status = text(job, "status");
    int current = job.get("attempt").getAsInt();
    int ended = ENDED.contains(status) ? current + 1 : current;
    for (int attempt = 0; attempt < ended; attempt++) {
      if (shown.add(name + " " + attempt)) {
        out.accept(name + ": " + (attempt < current ? "failed, and is retried" : word(status)));
        awaitOutput(id, name, attempt).forEach(line -> out.accept("  " + line));
      }
    }
  }

  /**
   * Azkaban cannot give a log while it moves that of an ended run from the executor to its
   * database. A log that stays away does not make the run a failure.
   */
  private List<String> awaitOutput(String id, String job, int attempt) {
    for (int tries = 1; ; tries++) {
      try {
        return output(id, job, attempt);
      } catch (FootfallException e) {
        if (tries == LOG_TRIES) {
          return List.of(String.valueOf(e.getMessage()));
        }
        Uninterruptibles.sleepUninterruptibly(POLL);
      }
    }
  }

  /** The job's own lines, or the whole log if it did not get as far as a process. */
  private List<String> output(String id, String job, int attempt) {
    JsonObject answer =
        azkaban.get(
            "read the log of " + job,
            "executor",
            Map.of(
                "ajax",
                "fetchExecJobLogs",
                "execid",
                id,
                "jobId",
                job,
                "attempt",
                Integer.toString(attempt),
                "offset",
                "0",
                "length",
                Integer.toString(LOG_BYTES)));
    String log = StringEscapeUtils.unescapeHtml4(text(answer, "data"));
    Matcher own = OUTPUT.matcher(log);
    return (own.find() ? own.group(1) : log)
        .lines()
        .map(line -> PREFIX.matcher(line).replaceFirst(""))
        .toList();
  }

  private List<JsonObject> recentRuns(Flow flow) {
    return objects(
        azkaban.get(
            "list the runs",
            "manager",
            Map.of(
                "ajax", "fetchFlowExecutions",
                "project", azkaban.project(),
                "flow", flow.label(),
                "start", "0",
                "length", Integer.toString(RUNS_SHOWN))),
        "executions");
  }

  private static String word(String status) {
    return status.toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
