package io.footfall.enrich;

import com.google.common.base.Ascii;

/** An agent, with a sketch of its letter triples that rules out most literals in one step. */
final class AgentText {
  /** Real agents are shorter, and the time of some rules grows with the square of the length. */
  private static final int LONGEST = 1000;

  private static final int SKETCH_BITS = 12;

  private final String text;
  private final String lowerCase;
  private final long[] sketch = new long[(1 << SKETCH_BITS) / Long.SIZE];

  AgentText(String agent) {
    this.text = agent.length() > LONGEST ? agent.substring(0, LONGEST) : agent;
    this.lowerCase = Ascii.toLowerCase(text);
    for (int i = 0; i + 3 <= lowerCase.length(); i++) {
      int triple = triple(lowerCase, i);
      sketch[triple / Long.SIZE] |= 1L << triple;
    }
  }

  /** A lower-case text to look for, with its first and last triple; -1 if it is too short. */
  record Literal(String text, int firstTriple, int lastTriple) {
    static Literal of(String text) {
      return text.length() < 3
          ? new Literal(text, -1, -1)
          : new Literal(text, triple(text, 0), triple(text, text.length() - 3));
    }
  }

  String text() {
    return text;
  }

  String lowerCase() {
    return lowerCase;
  }

  boolean containsAny(Literal[] literals) {
    for (Literal literal : literals) {
      if (mayHold(literal.firstTriple())
          && mayHold(literal.lastTriple())
          && lowerCase.contains(literal.text())) {
        return true;
      }
    }
    return false;
  }

  private boolean mayHold(int triple) {
    return triple < 0 || (sketch[triple / Long.SIZE] & 1L << triple) != 0;
  }

  private static int triple(String text, int at) {
    int letters = text.charAt(at) << 16 | text.charAt(at + 1) << 8 | text.charAt(at + 2);
    return (letters * 0x9E3779B1) >>> (Integer.SIZE - SKETCH_BITS);
  }
}
