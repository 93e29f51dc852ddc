package io.footfall.enrich;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds, in a regular expression, pieces of text of which every match holds at least one.
 *
 * <p>It knows the syntax that agent rules use, and treats all else as matching anything.
 */
final class RequiredLiterals {
  private final String regex;
  private int position;

  private RequiredLiterals(String regex) {
    this.regex = regex;
  }

  /** The pieces in lower case. An empty piece means that any text may match. */
  static List<String> of(String regex) {
    return new RequiredLiterals(regex).alternatives();
  }

  private List<String> alternatives() {
    List<String> pieces = new ArrayList<>(sequence());
    while (skip("|")) {
      pieces.addAll(sequence());
    }
    return pieces;
  }

  private List<String> sequence() {
    List<String> best = List.of("");
    StringBuilder run = new StringBuilder();
    while (position < regex.length() && peek() != '|' && peek() != ')') {
      int literal = literal();
      List<String> inner = literal < 0 ? otherAtom() : List.of("");
      boolean optional = at("?") || at("*") || at("{0");
      boolean repeated = skipQuantifier();
      if (literal >= 0 && !optional) {
        run.append(Ascii.toLowerCase((char) literal));
      }
      if (literal < 0 || repeated) {
        best = rarer(best, List.of(run.toString()));
        run.setLength(0);
      }
      if (!optional) {
        best = rarer(best, inner);
      }
    }
    return rarer(best, List.of(run.toString()));
  }

  /** Reads a character that stands for itself; returns -1, without moving, at anything else. */
  private int literal() {
    if (peek() == '\\' && !Character.isLetterOrDigit(regex.charAt(position + 1))) {
      position += 2;
      return regex.charAt(position - 1);
    }
    return "\\([.^$".indexOf(peek()) >= 0 ? -1 : regex.charAt(position++);
  }

  private List<String> otherAtom() {
    if (skip("(")) {
      boolean looksAround = skip("?=") || skip("?!") || skip("?<=") || skip("?<!");
      if (!looksAround && at("?") && !skip("?:")) {
        throw new IllegalArgumentException("Unknown kind of group in " + regex);
      }
      List<String> inner = alternatives();
      position++;
      return looksAround ? List.of("") : inner;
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
    return List.of("");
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

  private static List<String> rarer(List<String> left, List<String> right) {
    return rarity(right) > rarity(left) ? right : left;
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
