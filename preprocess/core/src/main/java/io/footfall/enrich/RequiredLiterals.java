package io.footfall.enrich;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds, in a regular expression, text that every match must hold.
 *
 * <p>It knows the syntax that agent rules use, and treats all else as matching anything.
 */
final class RequiredLiterals {
  private final String regex;
  private int position;

  private RequiredLiterals(String regex) {
    this.regex = regex;
  }

  /** The conditions, rarest first. Each lists lower-case pieces of which a match holds one. */
  static List<List<String>> of(String regex) {
    return new RequiredLiterals(regex).alternatives();
  }

  private List<List<String>> alternatives() {
    List<List<String>> first = sequence();
    if (!at("|")) {
      return first;
    }
    List<String> pieces = new ArrayList<>(rarest(first));
    while (skip("|")) {
      pieces.addAll(rarest(sequence()));
    }
    return List.of(pieces);
  }

  private List<List<String>> sequence() {
    List<List<String>> conditions = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    while (position < regex.length() && peek() != '|' && peek() != ')') {
      int literal = literal();
      List<List<String>> inner = literal < 0 ? otherAtom() : List.of();
      boolean optional = at("?") || at("*") || at("{0");
      boolean repeated = skipQuantifier();
      if (literal >= 0 && !optional) {
        run.append(Ascii.toLowerCase((char) literal));
      }
      if (literal < 0 || repeated) {
        conditions.add(List.of(run.toString()));
        run.setLength(0);
      }
      if (!optional) {
        conditions.addAll(inner);
      }
    }
    conditions.add(List.of(run.toString()));
    conditions.removeIf(pieces -> rarity(pieces) == 0);
    conditions.sort(Comparator.comparingInt(RequiredLiterals::rarity).reversed());
    return conditions;
  }

  /** Reads a character that stands for itself; returns -1, without moving, at anything else. */
  private int literal() {
    // [Ss] is one letter here, since the pieces ignore case.
    if (at("[")
        && regex.startsWith("]", position + 3)
        && Character.isLetter(regex.charAt(position + 1))
        && regex.regionMatches(true, position + 1, regex, position + 2, 1)) {
      position += "[Ss]".length();
      return regex.charAt(position - 2);
    }
    if (peek() == '\\' && !Character.isLetterOrDigit(regex.charAt(position + 1))) {
      position += 2;
      return regex.charAt(position - 1);
    }
    return "\\([.^$".indexOf(peek()) >= 0 ? -1 : regex.charAt(position++);
  }

  private List<List<String>> otherAtom() {
    if (skip("(")) {
      boolean looksAround = skip("?=") || skip("?!") || skip("?<=") || skip("?<!");
      if (!looksAround && at("?") && !skip("?:")) {
        throw new IllegalArgumentException("Unknown kind of group in " + regex);
      }
      List<List<String>> inner = alternatives();
      position++;
      return looksAround ? List.of() : inner;
    }
    if (skip("[")) {
      while (!skip("]")) {
        position += peek() == '\\' ? 2 : 1;
      }
    } else if (skip("\\")) {
      if ("bBdDsSwW".indexOf(regex.charAt(position++)) < 0) {
        throw new IllegalArgumentException("Unknown escape in " + regex);
      }
    } else {
      position++;
    }
    return List.of();
  }

  private boolean skipQuantifier() {
    int before = position;
    if (at("{")) {
      position = regex.indexOf('}', position) + 1;
    }
    while (at("?") || at("*") || at("+")) {
      position++;
    }
    return position > before;
  }

  private static List<String> rarest(List<List<String>> conditions) {
    return conditions.isEmpty() ? List.of("") : conditions.get(0);
  }

  /** A longer piece is rarer, unless it is one that nearly every browser sends. */
  private static int rarity(List<String> pieces) {
    int rarity = Integer.MAX_VALUE;
    for (String piece : pieces) {
      boolean common = "mozilla/5.0 applewebkit/ mobile safari/ android".contains(piece);
      rarity = Math.min(rarity, common ? Math.min(1, piece.length()) : piece.length());
    }
    return rarity;
  }

  private char peek() {
    return regex.charAt(position);
  }

  private boolean at(String text) {
    return regex.startsWith(text, position);
  }

  private boolean skip(String text) {
    boolean found = at(text);
    position += found ? text.length() : 0;
    return found;
  }
}
