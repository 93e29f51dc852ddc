package io.footfall.enrich;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.footfall.enrich.AgentText.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An ordered list of patterns. One is compiled and run only for an agent that holds its literal.
 */
final class AgentRules {
  /** A rule as published. Its name may hold {@code $1}; without one, the match gives the name. */
  record Published(String regex, @Nullable String name) {}

  private record Rule(List<Literal> literals, Supplier<Pattern> pattern, @Nullable String name) {}

  private final List<Rule> rules;

  AgentRules(List<Published> published, int patternFlags) {
    this.rules = published.stream().map(rule -> prepare(rule, patternFlags)).toList();
  }

  /** The name that the first matching rule gives, or null if none matches. */
  @Nullable String name(AgentText agent) {
    for (Rule rule : rules) {
      if (holdsAny(agent, rule.literals())) {
        Matcher match = rule.pattern().get().matcher(agent.text());
        if (match.find()) {
          String found = requireNonNullElse(match.group(Math.min(1, match.groupCount())), "");
          return rule.name() == null ? found : rule.name().replace("$1", found);
        }
      }
    }
    return null;
  }

  private static boolean holdsAny(AgentText agent, List<Literal> literals) {
    for (int i = 0; i < literals.size(); i++) {
      if (agent.contains(literals.get(i))) {
        return true;
      }
    }
    return false;
  }

  private static Rule prepare(Published rule, int patternFlags) {
    return new Rule(
        new ArrayList<>(Lists.transform(RequiredLiterals.of(rule.regex()), Literal::of)),
        Suppliers.memoize(() -> Pattern.compile(rule.regex(), patternFlags)),
        rule.name());
  }
}
