package io.footfall.check;

import com.google.common.collect.Iterables;
import io.footfall.Printable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a check has compared and found. */
public final class Findings {
  /** The cure for a fault within the data folder. */
  static final String RESTORE =
      "Restore the data folder from a backup, or import the logs into a new one.";

  private final Map<Layer, Long> compared = new EnumMap<>(Layer.class);
  private final Map<Layer, Integer> differences = new EnumMap<>(Layer.class);
  private final Map<Layer, String> otherResults = new EnumMap<>(Layer.class);
  private final Map<String, List<String>> linesByCure = new LinkedHashMap<>();
  private final List<String> failures = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  void compared(Layer layer, long count) {
    compared.merge(layer, count, Long::sum);
  }

  void differs(Layer layer, String what, String cure) {
    differences.merge(layer, 1, Integer::sum);
    addLine(layer, what, cure);
  }

  /** Notes what is not wrong, but waits for an export. */
  void notExported(String what) {
    otherResults.putIfAbsent(Layer.MYSQL, "not exported yet");
    addLine(Layer.MYSQL, what, "Run footfall export.");
  }

  /** Notes a layer that could not be compared, with a sentence that holds the cure. */
  void failed(Layer layer, String sentence) {
    compared(layer, 0);
    otherResults.put(layer, "not checked");
    failures.add(sentence);
  }

  /** Notes that damaged files kept some days from being compared. */
  void leftOut(Layer layer) {
    compared(layer, 0);
    otherResults.putIfAbsent(layer, "not all checked");
  }

  void note(String sentence) {
    notes.add(sentence);
  }

  private void addLine(Layer layer, String what, String cure) {
    compared(layer, 0);
    linesByCure.computeIfAbsent(cure, key -> new ArrayList<>()).add(what);
  }

  public boolean allAgree() {
    return differences.isEmpty() && otherResults.isEmpty();
  }

  /** A table of the layers, then each difference above its cure. */
  public List<String> lines() {
    String layout = "%-22s %14s %-5s  %s";
    List<String> lines =
        new ArrayList<>(List.of(layout.formatted("Check", "Compared", "", "Result")));
    compared.forEach(
        (layer, count) ->
            lines.add(
                layout.formatted(layer.title(), number(count), layer.unit(count), result(layer))));
    linesByCure.forEach(
        (cure, found) -> {
          lines.add("");
          found.stream().sorted().forEach(line -> lines.add("  " + line));
          lines.add(cure);
        });
    for (String sentence : Iterables.concat(failures, notes)) {
      lines.addAll(List.of("", sentence));
    }
    return lines.stream().map(Printable::of).toList();
  }

  private String result(Layer layer) {
    Integer count = differences.get(layer);
    if (count == null) {
      return otherResults.getOrDefault(layer, "ok");
    }
    return number(count) + (count == 1 ? " difference" : " differences");
  }

  static String number(long count) {
    return String.format(Locale.US, "%,d", count);
  }
}
