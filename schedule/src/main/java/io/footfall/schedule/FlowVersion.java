package io.footfall.schedule;

import static java.util.stream.Collectors.joining;

import io.footfall.settings.ScheduleSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/**
 * Azkaban's two ways to write a flow. Azkaban splits commands and evaluates values, so these files
 * hold no path and no site: only fixed words, numbers and checked addresses.
 */
public enum FlowVersion {
  /** A {@code .job} file for each step. A flow has the name of its last job. */
  ONE {
    @Override
    Map<String, String> files(ScheduleSettings settings) {
      Map<String, String> files = new LinkedHashMap<>();
      files.put("footfall.properties", properties(shared(settings)));
      for (Flow flow : Flow.values()) {
        for (Step step : flow.steps()) {
          files.put(
              step.label() + ".job",
              "type=command\n" + properties(job(step)) + dependencies(step.needs()));
        }
        files.put(flow.label() + ".job", "type=noop\n" + dependencies(flow.ends()));
      }
      return files;
    }

    private String dependencies(List<Step> steps) {
      return steps.isEmpty()
          ? ""
          : steps.stream().map(Step::label).collect(joining(",", "dependencies=", "\n"));
    }
  },

  /** A YAML file for each flow. */
  TWO {
    @Override
    Map<String, String> files(ScheduleSettings settings) {
      Dump yaml = new Dump(DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).build());
      Map<String, String> files = new LinkedHashMap<>();
      files.put("footfall.project", "azkaban-flow-version: 2.0\n");
      for (Flow flow : Flow.values()) {
        List<Map<String, Object>> nodes = new ArrayList<>();
        for (Step step : flow.steps()) {
          Map<String, Object> node = new LinkedHashMap<>();
          node.put("name", step.label());
          node.put("type", "command");
          node.put("dependsOn", step.needs().stream().map(Step::label).toList());
          node.put("config", job(step));
          nodes.add(node);
        }
        files.put(
            flow.label() + ".flow",
            yaml.dumpToString(Map.of("config", shared(settings)))
                + yaml.dumpToString(Map.of("nodes", nodes)));
      }
      return files;
    }
  };

  /** The flow parameters, each of which reaches the job's script as a variable. */
  private static final List<String> PARAMETERS =
      List.of("command", "config", "data", "logs", "java_opts");

  public int number() {
    return this == ONE ? 1 : 2;
  }

  /** The text of each file, by its name. */
  abstract Map<String, String> files(ScheduleSettings settings);

  /** A flow parameter overrides these, but not what a job sets itself. */
  private static Map<String, String> shared(ScheduleSettings settings) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("retries", Integer.toString(settings.retries()));
    values.put("retry.backoff", Long.toString(settings.retryWait().toMillis()));
    if (!settings.failureTo().isEmpty()) {
      values.put("failure.emails", String.join(",", settings.failureTo()));
    }
    for (String name : PARAMETERS) {
      values.put("footfall." + name, "");
      values.put("env.flow_" + name, "${footfall." + name + "}");
    }
    return values;
  }

  /** Azkaban unpacks a zip without its permissions, so the script is no program. */
  private static Map<String, String> job(Step step) {
    return Map.of("command", "bash " + FlowZip.SCRIPT + " " + step.label());
  }

  private static String properties(Map<String, String> values) {
    return values.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue() + "\n")
        .collect(joining());
  }
}
