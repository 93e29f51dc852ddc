package io.footfall.settings;

import com.google.common.base.CharMatcher;
import io.footfall.Printable;
import io.footfall.net.Beacon;
import io.footfall.net.PagePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sections, goals and funnels, each in the order of the settings file. */
public record AnalysisSettings(Sections sections, List<Target> goals, List<Funnel> funnels) {
  private static final int MOST_SECTIONS = 100;
  private static final int MOST_GOALS = 30;
  private static final int MOST_FUNNELS = 10;
  private static final int MOST_STEPS = 10;
  private static final int MOST_PATTERNS = 20;

  /** Each becomes part of one query, which Hive must compile. */
  private static final int MOST_PATTERNS_IN_SQL = 200;

  private static final int MOST_WILDCARDS = 5;
  private static final int LONGEST_PATTERN = 200;
  private static final int LONGEST_NAME = 80;

  private static final String PATTERN = "a pattern that starts with / or *, such as /blog/*";
  private static final String EVENT = "event:";
  private static final String PATTERN_OR_EVENT = PATTERN + ", or an event, such as event:signup";

  /**
   * Something with a name that a visit can reach: a section, a goal or the step of a funnel.
   *
   * @param events the names of the tag's events that reach it too; a section has none
   */
  public record Target(String name, List<PagePattern> pages, List<String> events) {
    /** Its pages and events, as the settings spell them. */
    public List<String> patterns() {
      return Stream.concat(pages.stream().map(Object::toString), events.stream().map(EVENT::concat))
          .toList();
    }

    public boolean matches(String page) {
      for (PagePattern pattern : pages) {
        if (pattern.matches(page)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Steps that a visit takes in this order, with any other pages between them. */
  public record Funnel(String name, List<Target> steps) {}

  /** Named groups of pages. */
  public record Sections(List<Target> all) {
    /** The first section that has a page, which is a path with the parameters that choose it. */
    public @Nullable String of(String page) {
      for (Target section : all) {
        if (section.matches(page)) {
          return section.name();
        }
      }
      return null;
    }

    public boolean isEmpty() {
      return all.isEmpty();
    }
  }

  /** A page keeps no other {@code parameters} than these. */
  static AnalysisSettings parse(Setting root, List<String> parameters) {
    List<Target> sections = targets(root.get("sections"), MOST_SECTIONS, "Blog: /blog/*");
    if (sections.stream().anyMatch(section -> !section.events().isEmpty())) {
      throw root.get("sections").error("must hold pages alone; name the event under goals.");
    }
    List<Target> goals = targets(root.get("goals"), MOST_GOALS, "Signed up: /welcome");
    List<Funnel> funnels = new ArrayList<>();
    named(root.get("funnels"), MOST_FUNNELS, "Checkout: [/cart, /pay, /thanks]")
        .forEach((name, listed) -> funnels.add(funnel(name, listed, goals)));
    List<Target> steps = funnels.stream().flatMap(funnel -> funnel.steps().stream()).toList();
    requireKept(parameters, sections, root.get("sections"));
    requireKept(parameters, goals, root.get("goals"));
    requireKept(parameters, steps, root.get("funnels"));
    int patterns =
        Stream.concat(goals.stream(), steps.stream())
            .mapToInt(target -> target.patterns().size())
            .sum();
    if (patterns > MOST_PATTERNS_IN_SQL) {
      throw root.error(
          "has %d patterns in goals and funnels; keep at most %d, and let * stand for the rest."
              .formatted(patterns, MOST_PATTERNS_IN_SQL));
    }
    return new AnalysisSettings(new Sections(sections), goals, List.copyOf(funnels));
  }

  private static void requireKept(List<String> parameters, List<Target> targets, Setting place) {
    for (PagePattern page : targets.stream().flatMap(target -> target.pages().stream()).toList()) {
      for (String name : page.parameters()) {
        if (!parameters.contains(name)) {
          throw place.error(
              "has \"%s\", which can match no page; add %s to pageviews.parameters."
                  .formatted(Printable.of(page.toString()), Printable.of(name)));
        }
      }
    }
  }

  private static List<Target> targets(Setting mapping, int most, String example) {
    return named(mapping, most, example).entrySet().stream()
        .map(entry -> target(entry.getKey(), entry.getValue(), mapping))
        .toList();
  }

  private static Map<String, Setting> named(Setting mapping, int most, String example) {
    if (mapping.isSet() && !mapping.isMapping()) {
      if (mapping.items().isEmpty()) {
        return Map.of();
      }
      throw mapping.error("must hold lines of the form \"%s\", with no dash.".formatted(example));
    }
    Map<String, Setting> entries = mapping.byName();
    if (entries.size() > most) {
      throw mapping.error("has %d names; keep at most %d.".formatted(entries.size(), most));
    }
    for (String name : entries.keySet()) {
      if (name.length() > LONGEST_NAME || CharMatcher.javaIsoControl().matchesAnyOf(name)) {
        throw mapping.error(
            "must have names of one line and at most %d characters.".formatted(LONGEST_NAME));
      }
    }
    return entries;
  }

  private static Target target(String name, Setting pages, Setting parent) {
    List<Setting> items = pages.items();
    if (items.isEmpty()) {
      throw parent.error("gives no page for \"%s\"; add %s.".formatted(name, PATTERN));
    }
    if (items.size() > MOST_PATTERNS) {
      throw pages.error(
          "has %d patterns; keep at most %d, and let * stand for the rest."
              .formatted(items.size(), MOST_PATTERNS));
    }
    List<PagePattern> patterns = new ArrayList<>();
    List<String> events = new ArrayList<>();
    for (Setting item : items) {
      String text = item.value(PATTERN_OR_EVENT, value -> isPatternOrEvent(value) ? value : null);
      if (text.startsWith(EVENT)) {
        events.add(event(item, text));
      } else {
        patterns.add(pattern(item, text));
      }
    }
    return new Target(name, List.copyOf(patterns), List.copyOf(events));
  }

  private static String event(Setting item, String text) {
    String name = CharMatcher.whitespace().trimAndCollapseFrom(text.substring(EVENT.length()), ' ');
    if (!Beacon.isName(name) || name.contains("*")) {
      throw item.error(
          "must name each event in full, with no * and in 1 to %d characters."
              .formatted(Beacon.LONGEST_NAME));
    }
    return name;
  }

  private static PagePattern pattern(Setting item, String text) {
    if (text.length() > LONGEST_PATTERN || CharMatcher.is('*').countIn(text) > MOST_WILDCARDS) {
      throw item.error(
          "must have patterns of at most %d characters and %d wildcards."
              .formatted(LONGEST_PATTERN, MOST_WILDCARDS));
    }
    return new PagePattern(text);
  }

  private static boolean isPatternOrEvent(String text) {
    return text.startsWith("/") || text.startsWith("*") || text.startsWith(EVENT);
  }

  private static Funnel funnel(String name, Setting steps, List<Target> goals) {
    if (steps.items().size() < 2 || steps.items().size() > MOST_STEPS) {
      throw steps.error(
          "must be a list of 2 to %d steps, such as [/cart, /pay, /thanks].".formatted(MOST_STEPS));
    }
    return new Funnel(name, steps.items().stream().map(step -> step(step, goals)).toList());
  }

  private static Target step(Setting step, List<Target> goals) {
    if (step.isMapping()) {
      if (step.byName().size() != 1) {
        throw step.error("must give each step one name, as in \"- Cart: /cart\".");
      }
      return targets(step, 1, "Cart: /cart").get(0);
    }
    String expected = "a list of steps: each the name of a goal, or " + PATTERN_OR_EVENT;
    return step.value(
        expected,
        text ->
            goals.stream()
                .filter(goal -> goal.name().equals(text))
                .findAny()
                .orElseGet(() -> isPatternOrEvent(text) ? target(text, step, step) : null));
  }
}
