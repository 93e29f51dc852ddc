package io.footfall.ledger;

import io.footfall.clean.LineAccount;
import org.jspecify.annotations.Nullable;

/** What the ledger already has of a file. */
public sealed interface Match {
  /** The file is a beginning of a known log, and adds nothing. */
  record Known(LineAccount account) implements Match {}

  /**
   * The file is a new log, or holds a known one whole; {@link Ledger#extend} goes on from there.
   */
  final class Open implements Match {
    final long head;
    final @Nullable Source source;
    private final boolean tailHasGrown;

    Open(long head, @Nullable Source source, boolean tailHasGrown) {
      this.head = head;
      this.source = source;
      this.tailHasGrown = tailHasGrown;
    }

    /** Whether the known log's unended last line is longer in this file. */
    public boolean tailHasGrown() {
      return tailHasGrown;
    }
  }
}
