package io.footfall.statistics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the tables that a query reads. Their names alone say nothing: columns have them too. */
final class FromClauses {
  private static final Pattern TOKEN = Pattern.compile(SqlText.QUOTED + "|\\w++|[(),]");
  private static final Set<String> BEFORE_TABLE = Set.of("from", "join", ",", "(");
  private static final Set<String> OTHER_CLAUSES =
      Set.of("select", "where", "group", "having", "window", "qualify", "order", "limit", "with");

  /** Where the text is, at one depth of brackets. */
  private enum Place {
    TABLES,
    ELSEWHERE
  }

  private FromClauses() {}

  /** In small letters, and with the names of the query's own WITH clauses that it reads. */
  static Set<String> namesIn(String query) {
    Set<String> names = new HashSet<>();
    Deque<Place> outer = new ArrayDeque<>();
    Place place = Place.ELSEWHERE;
    String previous = "";
    Matcher tokens = TOKEN.matcher(SqlText.blankComments(query).toLowerCase(Locale.ROOT));
    while (tokens.find()) {
      String token = tokens.group();
      boolean startsTable = place == Place.TABLES && BEFORE_TABLE.contains(previous);
      if (token.equals("(")) {
        outer.push(place);
        place = startsTable ? Place.TABLES : Place.ELSEWHERE;
      } else if (token.equals(")")) {
        place = outer.isEmpty() ? place : outer.pop();
      } else if (token.equals("join") || (token.equals("from") && !previous.equals("distinct"))) {
        place = Place.TABLES;
      } else if (OTHER_CLAUSES.contains(token)) {
        place = Place.ELSEWHERE;
      } else if (startsTable) {
        names.add(token.replace("\"", "").replace("`", ""));
      }
      previous = token;
    }
    return names;
  }
}
