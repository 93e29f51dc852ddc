package io.footfall.steps;

import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import java.io.Closeable;
import java.io.IOException;

/** Takes the new lines of an import, from many threads, and has them cleaned. */
public interface LineSink extends Closeable {
  LineBlock emptyBlock();

  /** Takes over a block, which the caller must not touch again. */
  void clean(LineBlock block, Cleaner.Log log) throws IOException;

  /** Returns once all lines are in files of the transaction. */
  LineAccount finish() throws IOException;
}
