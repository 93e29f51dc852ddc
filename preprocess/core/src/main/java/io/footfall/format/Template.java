package io.footfall.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A text format: fields with fixed text between them.
 *
 * @param lead the text before the first field
 */
public record Template(
    String name, Escaping escaping, Set<Trait> traits, String lead, List<Piece> pieces) {

  /** A field and the text that follows it. */
  public record Piece(Slot slot, String after) {}

  /** What the fields and texts do not show of a format. */
  public enum Trait {
    /** Further fields may follow, as the maker adds them over the years. */
    OPEN_END,
    /** Any field may be in quotes. */
    OPTIONAL_QUOTES,
    /** Spaces may precede a field. */
    PADDING,
    /** Times are in UTC, though they do not say so. */
    UTC
  }

  /** Whether the first word of any line would pass for the first field, as a prefix's must not. */
  public boolean startsWithAnyWord() {
    return lead.isEmpty()
        && !pieces.isEmpty()
        && !pieces.get(0).after().startsWith(" |")
        && switch (pieces.get(0).slot().meaning()) {
          case CLIENT, FORWARDED_FOR, HOST, USER -> true;
          default -> false;
        };
  }

  /** Whether nginx ends a field with a dash where there is no query. */
  public boolean addsDashTo(Slot slot) {
    return escaping == Escaping.BACKSLASH && slot.name().contains("$is_args$");
  }

  public List<Slot> slots() {
    return pieces.stream().map(Piece::slot).toList();
  }

  static FormatException touching(String left, String right) {
    return new FormatException(
        "has nothing between %s and %s, so they cannot be told apart; log a space there."
            .formatted(left, right));
  }

  /** Takes text and fields from left to right. */
  static final class Builder {
    private final List<Slot> slots = new ArrayList<>();
    private final List<StringBuilder> texts = new ArrayList<>(List.of(new StringBuilder()));

    void text(String text) {
      texts.get(slots.size()).append(text);
    }

    void field(Slot slot) {
      if (slots.isEmpty() || !texts.get(slots.size()).isEmpty() || !joinsLast(slot)) {
        slots.add(slot);
        texts.add(new StringBuilder());
      } else {
        Slot last = slots.remove(slots.size() - 1);
        slots.add(new Slot(last.meaning(), last.name() + slot.name(), last.rank()));
      }
    }

    Template build(String name, Escaping escaping, Trait... traits) {
      List<Piece> pieces = new ArrayList<>();
      for (int i = 0; i < slots.size(); i++) {
        String after = texts.get(i + 1).toString();
        // Lines reach the parser without their trailing blanks.
        pieces.add(new Piece(slots.get(i), i + 1 == slots.size() ? after.stripTrailing() : after));
      }
      return new Template(
          name, escaping, Set.of(traits), texts.get(0).toString(), List.copyOf(pieces));
    }

    /** For a field that touches the last one: whether both are read as one. */
    private boolean joinsLast(Slot slot) {
      Slot last = slots.get(slots.size() - 1);
      Meaning left = last.meaning();
      Meaning right = slot.meaning();
      if (left == Meaning.EPOCH && right == Meaning.FRACTION) {
        return true; // Together they count milliseconds or microseconds.
      }
      boolean takesAllDigits = left == Meaning.EPOCH || left == Meaning.FRACTION;
      if ((left.isOfTime() && (!takesAllDigits || startsWithNoDigit(right)))
          || (left == Meaning.HOST && right == Meaning.TARGET)) {
        return false;
      }
      boolean marksQuery =
          slot.name().equals("$is_args")
              || (right == Meaning.QUERY
                  && (slot.name().startsWith("%") || last.name().endsWith("$is_args")));
      if ((left == Meaning.TARGET && marksQuery) || (isUnused(left) && isUnused(right))) {
        return true;
      }
      throw touching(last.name(), slot.name());
    }

    /** After a time, a list is the name of a weekday or a zone. */
    private static boolean startsWithNoDigit(Meaning meaning) {
      return switch (meaning) {
        case ZONE, IGNORED_LIST, METHOD -> true;
        default -> meaning.isRequest();
      };
    }

    private static boolean isUnused(Meaning meaning) {
      return meaning.compareTo(Meaning.NUMBER) <= 0;
    }
  }
}
