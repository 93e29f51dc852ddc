package io.footfall.format;

import static io.footfall.format.Meaning.DATE;
import static io.footfall.format.Meaning.DAY;
import static io.footfall.format.Meaning.HOUR;
import static io.footfall.format.Meaning.MINUTE;
import static io.footfall.format.Meaning.MONTH;
import static io.footfall.format.Meaning.YEAR;

import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A field of a format.
 *
 * @param name what the format calls it; for a {@link Meaning#COOKIE}, the cookie's name
 * @param rank of two fields with one meaning, the lower is taken if it has a value
 */
public record Slot(Meaning meaning, String name, int rank) {
  Slot(Meaning meaning, String name) {
    this(meaning, name, 0);
  }

  /** What a hit needs and these fields do not give; null if they give it all. */
  public static @Nullable String missingFrom(Collection<Slot> slots) {
    Set<Meaning> all = EnumSet.noneOf(Meaning.class);
    slots.forEach(slot -> all.add(slot.meaning()));
    if (!all.contains(Meaning.CLIENT) && !all.contains(Meaning.FORWARDED_FOR)) {
      return "client";
    }
    boolean year = all.contains(YEAR) || all.contains(Meaning.SHORT_YEAR);
    boolean date = all.contains(DATE) || (year && all.containsAll(Set.of(MONTH, DAY)));
    boolean clock = all.contains(Meaning.CLOCK) || all.containsAll(Set.of(HOUR, MINUTE));
    if (!all.contains(Meaning.TIME) && !all.contains(Meaning.EPOCH) && !(date && clock)) {
      return "date and time";
    }
    if (all.stream().noneMatch(Meaning::isRequest)) {
      return "request or path";
    }
    return all.contains(Meaning.STATUS) ? null : "status";
  }
}
