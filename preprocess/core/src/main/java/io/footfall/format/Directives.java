package io.footfall.format;

import java.util.ArrayList;
import java.util.List;

/** Splits a piece of a server's configuration into directives, and those into words. */
final class Directives {
  private static final String LETTERS = "\"'\\tnr";
  private static final String MEANINGS = "\"'\\\t\n\r";

  private final String text;
  private final char terminator;
  private int at;

  private Directives(String text, char terminator) {
    this.text = text;
    this.terminator = terminator;
  }

  /** Comments are dropped, and quotes and escapes undone. */
  static List<List<String>> of(String text, char terminator) {
    return new Directives(text.replaceAll("\\\\\\R", ""), terminator).all();
  }

  /** Undoes the escapes of a format that was pasted without the quotes around it. */
  static String unescape(String text) {
    Directives source = new Directives(text, ' ');
    StringBuilder plain = new StringBuilder();
    while (source.at < text.length()) {
      plain.append(source.character());
    }
    return plain.toString();
  }

  /** Checks that the user's format can give hits. */
  static Template checked(Template template) {
    String missing = Slot.missingFrom(template.slots());
    if (missing != null) {
      throw new FormatException(
          "has no %s in %s; a hit needs a client, a time, a request and a status."
              .formatted(missing, template.name()));
    }
    if (template.lead().contains("\n")
        || template.pieces().stream().anyMatch(piece -> piece.after().contains("\n"))) {
      throw new FormatException(
          "has a line end inside %s; a request must be on one line.".formatted(template.name()));
    }
    if (template.lead().startsWith("#")) {
      throw new FormatException(
          "starts %s with #, which marks a comment in a log.".formatted(template.name()));
    }
    return template;
  }

  private List<List<String>> all() {
    List<List<String>> directives = new ArrayList<>(List.of(new ArrayList<>()));
    while (at < text.length()) {
      char next = text.charAt(at);
      if (next == '#') {
        int lineEnd = text.indexOf('\n', at);
        at = lineEnd < 0 ? text.length() : lineEnd;
      } else if (next == terminator) {
        directives.add(new ArrayList<>());
        at++;
      } else if (Character.isWhitespace(next)) {
        at++;
      } else {
        directives.get(directives.size() - 1).add(next == '"' || next == '\'' ? quoted() : word());
      }
    }
    directives.removeIf(List::isEmpty);
    return directives;
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    while (at < text.length()
        && text.charAt(at) != terminator
        && !Character.isWhitespace(text.charAt(at))) {
      word.append(character());
    }
    return word.toString();
  }

  private String quoted() {
    char quote = text.charAt(at++);
    StringBuilder word = new StringBuilder();
    while (at < text.length() && text.charAt(at) != quote) {
      word.append(character());
    }
    if (at++ == text.length()) {
      throw new FormatException("has a quote that is never closed; paste the whole directive.");
    }
    return word.toString();
  }

  private char character() {
    char next = text.charAt(at++);
    int known = next == '\\' && at < text.length() ? LETTERS.indexOf(text.charAt(at)) : -1;
    if (known < 0) {
      return next;
    }
    at++;
    return MEANINGS.charAt(known);
  }
}
