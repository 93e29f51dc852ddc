package io.footfall.format;

import com.google.common.base.Splitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The names that a server gives to fields. */
final class Vocabulary {
  private final Map<String, Slot> slots = new LinkedHashMap<>();

  /** Each row is a meaning and its names. Of those that a format has, the first is taken. */
  Vocabulary(String rows) {
    for (String row : rows.lines().toList()) {
      List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(row);
      for (String name : words.subList(1, words.size())) {
        slots.putIfAbsent(name, new Slot(Meaning.valueOf(words.get(0)), name, slots.size()));
      }
    }
  }

  /** The field of a name, which messages show as {@code written}. */
  Slot slot(String name, String written) {
    Slot known = slots.get(name);
    return known == null
        ? new Slot(Meaning.IGNORED, written)
        : new Slot(known.meaning(), written, known.rank());
  }

  List<Slot> slots() {
    return List.copyOf(slots.values());
  }
}
