package io.footfall.ledger;

import io.footfall.clean.LineAccount;
import org.jspecify.annotations.Nullable;

/** What the ledger already has of a file. */
public sealed interface Match {
  /** The file is a beginning of a known log, and adds nothing. */
  record Known(LineAccount account, Frontier frontier) implements Match {}

  /**
   * The file is a new log, or holds a known one whole; {@link Ledger#extend} goes on from there.
   */
  final class Open implements Match {
    final Frontier matched;
    final @Nullable Source source;
    private final boolean tailHasGrown;

    Open(Frontier matched, @Nullable Source source, boolean tailHasGrown) {
      this.matched = matched;
      this.source = source;
      this.tailHasGrown = tailHasGrown;
    }

    /** Whether the known log's unended last line is longer in this file. */
    public boolean tailHasGrown() {
      return tailHasGrown;
    }
  }
}
