package io.footfall.cli;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pieces of work of which none may hold back another. Each failure is told, and the last thrown.
 */
final class Attempts {
  @FunctionalInterface
  interface Work {
    void run() throws IOException, SQLException;
  }

  private final Consumer<Exception> tell;
  private @Nullable Exception failure;

  Attempts(Consumer<Exception> tell) {
    this.tell = tell;
  }

  void run(Work work) {
    try {
      work.run();
    } catch (IOException | SQLException | RuntimeException e) {
      // A broken logo, say, fails each piece that makes a PDF.
      if (failure != null && !failure.toString().equals(e.toString())) {
        tell.accept(failure);
      }
      failure = e;
    }
  }

  void finish() throws IOException, SQLException {
    if (failure != null) {
      Throwables.throwIfInstanceOf(failure, IOException.class);
      Throwables.throwIfInstanceOf(failure, SQLException.class);
      Throwables.throwIfUnchecked(failure);
    }
  }
}
