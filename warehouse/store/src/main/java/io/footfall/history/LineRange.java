package io.footfall.history;

import com.google.common.collect.DiscreteDomain;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The lines of one log from {@code first} to {@code last}, both included. */
public record LineRange(int sourceId, long first, long last) {
  /** Takes sets of line numbers, by source. */
  public static List<LineRange> all(Map<Integer, RangeSet<Long>> lines) {
    List<LineRange> ranges = new ArrayList<>();
    lines.forEach(
        (source, numbers) -> {
          for (Range<Long> range : numbers.asRanges()) {
            Range<Long> open = range.canonical(DiscreteDomain.longs());
            ranges.add(new LineRange(source, open.lowerEndpoint(), open.upperEndpoint() - 1));
          }
        });
    return ranges;
  }
}
