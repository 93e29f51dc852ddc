package io.footfall.enrich;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.footfall.enrich.AgentText.Literal;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An ordered list of patterns. One is compiled and run only for an agent that holds its literals.
 */
final class AgentRules {
  /** A rule as published. Its name may hold {@code $1}; without one, the match gives the name. */
  record Published(String regex, @Nullable String name) {}

  private static final class Rule {
    final Literal[][] conditions;
    final Supplier<Pattern> pattern;
    final @Nullable String name;

    Rule(Published rule, int patternFlags) {
      conditions =
          RequiredLiterals.of(rule.regex()).stream()
              .map(pieces -> pieces.stream().map(Literal::of).toArray(Literal[]::new))
              .toArray(Literal[][]::new);
      pattern = Suppliers.memoize(() -> Pattern.compile(rule.regex(), patternFlags));
      name = rule.name();
    }

    boolean mayMatch(AgentText agent) {
      for (Literal[] pieces : conditions) {
        if (!agent.containsAny(pieces)) {
          return false;
        }
      }
      return true;
    }
  }

  private final List<Rule> rules;

  AgentRules(List<Published> published, int patternFlags) {
    this.rules = published.stream().map(rule -> new Rule(rule, patternFlags)).toList();
  }

  /** The name that the first matching rule gives, or null if none matches. */
  @Nullable String name(AgentText agent) {
    for (Rule rule : rules) {
      if (rule.mayMatch(agent)) {
        Matcher match = rule.pattern.get().matcher(agent.text());
        if (match.find()) {
          String found = requireNonNullElse(match.group(Math.min(1, match.groupCount())), "");
          return rule.name == null ? found : rule.name.replace("$1", found);
        }
      }
    }
    return null;
  }
}
