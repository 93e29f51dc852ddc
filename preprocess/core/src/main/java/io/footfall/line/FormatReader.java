package io.footfall.line;

import org.jspecify.annotations.Nullable;

/** Reads the lines of one format into the {@link LoggedLine} that it was made with. */
interface FormatReader {
  /** Returns null if the line is a hit. */
  @Nullable RejectReason read(byte[] line, int from, int to);

  /** Where the last line stopped matching. */
  int position();

  /** Whether the last line, though no hit, looked like this format. */
  boolean recognised();

  String name();

  /** Whether the format itself may start with what looks like a prefix, such as a time. */
  default boolean mayStartLikeAPrefix() {
    return false;
  }
}
