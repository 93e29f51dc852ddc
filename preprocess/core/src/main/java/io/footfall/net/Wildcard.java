package io.footfall.net;

import com.google.common.base.Splitter;
import java.util.List;

/** A pattern for a whole text, in which {@code *} is the only wildcard. */
public final class Wildcard {
  private final List<String> literals;

  public Wildcard(String pattern) {
    this(Splitter.on('*').splitToList(pattern));
  }

  /** Takes the texts between the wildcards. */
  Wildcard(List<String> literals) {
    this.literals = literals;
  }

  public static boolean anyMatches(List<Wildcard> patterns, String text) {
    for (Wildcard pattern : patterns) {
      if (pattern.matches(text)) {
        return true;
      }
    }
    return false;
  }

  public boolean matches(String text) {
    int last = literals.size() - 1;
    if (last == 0) {
      return text.equals(literals.get(0));
    }
    if (!text.startsWith(literals.get(0))) {
      return false;
    }
    int position = literals.get(0).length();
    for (int i = 1; i < last; i++) {
      int found = text.indexOf(literals.get(i), position);
      if (found < 0) {
        return false;
      }
      position = found + literals.get(i).length();
    }
    String suffix = literals.get(last);
    return text.length() - suffix.length() >= position && text.endsWith(suffix);
  }

  @Override
  public String toString() {
    return String.join("*", literals);
  }
}
