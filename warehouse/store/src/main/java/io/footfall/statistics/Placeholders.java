package io.footfall.statistics;

import static io.footfall.statistics.PortableSql.text;
import static java.util.stream.Collectors.joining;

import io.footfall.Recipe;
import io.footfall.enrich.SessionIds;
import io.footfall.net.Queries;
import io.footfall.settings.AnalysisSettings;
import io.footfall.settings.AnalysisSettings.Target;
import io.footfall.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills the settings into the built-in queries. */
public final class Placeholders {
  /** Orders a visit's page views, and leaves room after each for its events. */
  public static final String PLACE_OF_VIEW = "CAST(v.step AS BIGINT) * 4294967296";

  public static final String PLACE_OF_EVENT = PLACE_OF_VIEW + " + v.ordinal";

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+)}");

  /** From the first id to the last, as DuckDB replaces one match and Hive all. */
  private static final String SESSION_IDS =
      "/%1$s(?:/[^#]*%1$s)?/".formatted(SessionIds.OF_ASP_NET);

  /** A funnel, or a goal as a funnel of one step. */
  private record Course(String kind, String name, List<Target> steps) {}

  /** Keeps a query valid where there is neither goal nor funnel. */
  private static final Course NO_COURSE =
      new Course("", "", List.of(new Target("", List.of(), List.of())));

  private final AnalysisSettings analysis;
  private final List<String> parameters;
  private final List<Course> courses = new ArrayList<>();

  Placeholders(Settings settings) {
    analysis = settings.analysis();
    parameters = settings.pageViews().parameters();
    for (Target goal : analysis.goals()) {
      courses.add(new Course("goal", goal.name(), List.of(goal)));
    }
    for (AnalysisSettings.Funnel funnel : analysis.funnels()) {
      courses.add(new Course("funnel", funnel.name(), funnel.steps()));
    }
    if (courses.isEmpty()) {
      courses.add(NO_COURSE);
    }
  }

  /** The value of {@code stats_conversions.definition} for a funnel's steps, or for one goal. */
  public static String definition(List<Target> steps) {
    return Recipe.of(steps.stream().map(step -> Recipe.of(step.patterns().toArray())).toArray());
  }

  Statistic fillIn(Statistic statistic) {
    String query =
        PLACEHOLDER
            .matcher(statistic.query())
            .replaceAll(found -> Matcher.quoteReplacement(valueOf(found.group(1))));
    return isSet(statistic.needs())
        ? statistic.with(Statistic.Mode.STORED, query)
        : statistic.with(Statistic.Mode.IDLE, "SELECT * FROM (" + query + ") idle WHERE false");
  }

  private boolean isSet(String need) {
    return switch (need) {
      case "" -> true;
      case "sections" -> !analysis.sections().isEmpty();
      case "goals or funnels" -> !courses.contains(NO_COURSE);
      default -> throw new IllegalArgumentException(need);
    };
  }

  private String valueOf(String placeholder) {
    return switch (placeholder) {
      case "days" -> "${days}";
      case "steps" -> steps();
      case "step_has_path" -> stepHas(step -> PortableSql.matches(step, "path"));
      case "place_of_view" -> PLACE_OF_VIEW;
      case "touches_by_events" -> touchesByEvents();
      case "touches_in_order" -> touchesInOrder();
      case "page_parameters" -> pageParameters();
      case "session_ids" -> text(SESSION_IDS);
      case "from_session_parameter" -> text(SessionIds.PARAMETER + "[^#]*");
      default -> throw new IllegalArgumentException(placeholder);
    };
  }

  /** A row for each step of each course, which {@code funnel} numbers. */
  private String steps() {
    StringJoiner rows = new StringJoiner(",\n");
    for (int funnel = 0; funnel < courses.size(); funnel++) {
      Course course = courses.get(funnel);
      for (int step = 1; step <= course.steps().size(); step++) {
        Target target = course.steps().get(step - 1);
        rows.add(
            "(%d, %d, %d, %s, %s, %s, %s, %s)"
                .formatted(
                    funnel,
                    step,
                    course.steps().size(),
                    text(course.kind()),
                    text(course.name()),
                    text(definition(course.steps())),
                    text(target.name()),
                    text(String.join(" ", target.patterns()))));
      }
    }
    return rows.toString();
  }

  /** Whether the step in {@code funnel} and {@code step} meets a condition. */
  private String stepHas(Function<Target, String> condition) {
    StringJoiner cases = new StringJoiner("\n", "CASE ", " ELSE false END").setEmptyValue("false");
    for (int funnel = 0; funnel < courses.size(); funnel++) {
      List<Target> steps = courses.get(funnel).steps();
      for (int step = 1; step <= steps.size(); step++) {
        if (!steps.get(step - 1).patterns().isEmpty()) {
          cases.add(
              "WHEN funnel = %d AND step = %d THEN %s"
                  .formatted(funnel, step, condition.apply(steps.get(step - 1))));
        }
      }
    }
    return cases.toString();
  }

  /** More rows for {@code touches}. Where no step is an event, their table is not even named. */
  private String touchesByEvents() {
    if (courses.stream()
        .flatMap(course -> course.steps().stream())
        .allMatch(step -> step.events().isEmpty())) {
      return "";
    }
    return """
    UNION ALL
    SELECT v.day, v.visit_id, %s AS place, e.funnel, e.step
    FROM events v
    JOIN (
      SELECT event, funnel, step
      FROM (SELECT DISTINCT name AS event FROM events WHERE day IN (${days})) n
      CROSS JOIN steps s
      WHERE %s
    ) e ON e.event = v.name
    WHERE v.day IN (${days}) AND v.visit_id IS NOT NULL\
    """
        .formatted(PLACE_OF_EVENT, stepHas(step -> PortableSql.namesEvent(step, "event")));
  }

  /**
   * The rows of {@code touches} that count. A step's touch does if it lies after the earliest that
   * counts for the step before. Hive has no recursion, so each step takes a level of its own.
   */
  private String touchesInOrder() {
    int longest = courses.stream().mapToInt(course -> course.steps().size()).max().orElseThrow();
    String kept = "touches";
    for (int step = 2; step <= longest; step++) {
      kept =
          """
          (SELECT day, visit_id, place, funnel, step
           FROM (
             SELECT day, visit_id, place, funnel, step,
                    min(CASE WHEN step = %d THEN place END)
                      OVER (PARTITION BY day, visit_id, funnel) AS earliest
             FROM %s t
           ) t
           WHERE step <> %d OR place > earliest)\
          """
              .formatted(step - 1, kept, step);
    }
    return kept;
  }

  /**
   * The parameters in {@code link_query} that choose content. Both have an ampersand before each.
   */
  private String pageParameters() {
    return parameters.stream()
        .map(name -> "(&%s=[^%s]+)".formatted(PortableSql.regex(name), Queries.ENDS_OF_A_VALUE))
        .map(parameter -> ", " + PortableSql.extract("link_query", parameter))
        .collect(joining("", "concat(''", ")"));
  }
}
