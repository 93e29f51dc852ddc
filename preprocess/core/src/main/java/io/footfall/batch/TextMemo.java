package io.footfall.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function of texts that remembers its results from batch to batch, since a site's paths and
 * referrers recur. It forgets all when it is full. For one thread.
 */
public final class TextMemo<T> {
  private static final int MOST_TEXTS = 1 << 17;
  private static final int MOST_BYTES = 8 << 20;
  private static final int SOUGHT_TOGETHER = 256;

  private final Function<@Nullable String, T> function;
  private final TextDictionary known = new TextDictionary();
  private final List<T> results = new ArrayList<>();
  private final TextDictionary.Sought sought = new TextDictionary.Sought(SOUGHT_TOGETHER);

  public TextMemo(Function<@Nullable String, T> function) {
    this.function = function;
    results.add(function.apply(null));
  }

  /** The result for each code of a column, as {@link TextColumn#mapDistinct} gives them. */
  public List<T> mapDistinct(TextColumn column) {
    TextDictionary values = column.dictionary();
    List<T> mapped = new ArrayList<>(values.size());
    mapped.add(results.get(TextDictionary.NULL));
    while (mapped.size() < values.size()) {
      mapMore(values, Math.min(SOUGHT_TOGETHER, values.size() - mapped.size()), mapped);
    }
    return mapped;
  }

  private void mapMore(TextDictionary values, int count, List<T> mapped) {
    if (known.size() > MOST_TEXTS || known.totalLength() > MOST_BYTES) {
      known.clear();
      results.subList(1, results.size()).clear();
    }
    sought.clear();
    for (int code = mapped.size(); code < mapped.size() + count; code++) {
      sought.add(values.start(code), values.start(code) + values.length(code));
    }
    known.internAll(values.bytes(), sought);
    while (results.size() < known.size()) {
      results.add(function.apply(known.text(results.size())));
    }
    for (int i = 0; i < count; i++) {
      mapped.add(results.get(sought.code(i)));
    }
  }
}
