package io.footfall.batch;

import java.io.IOException;

/** Takes full batches. The caller reuses a batch as soon as the call returns. */
@FunctionalInterface
public interface BatchSink {
  void accept(Batch batch) throws IOException;
}
