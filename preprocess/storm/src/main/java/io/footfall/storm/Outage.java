package io.footfall.storm;

import com.google.common.base.Throwables;
import io.footfall.Printable;
import io.footfall.live.LiveFault;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the user once when a server fails, and once when it works again. For one thread. */
final class Outage {
  private static final long RETRY_MILLIS = 1000;

  private final String server;
  private LiveFault.@Nullable Kind told;

  Outage(String server) {
    this.server = server;
  }

  /** On a cluster, standard error goes to the worker's log. */
  static void tell(String sentence) {
    System.err.println(Printable.of(sentence));
  }

  /** The first line of what a library or server says. */
  static String words(Throwable failure) {
    return Printable.firstLine(Throwables.getRootCause(failure));
  }

  /** Repeats work until it succeeds. */
  <T> T outlast(Supplier<T> work) {
    return repeat(work, fault -> true);
  }

  /** Repeats work while the server is down. Wrong settings fail it at once. */
  <T> T await(Supplier<T> work) {
    return repeat(work, fault -> fault.kind() == LiveFault.Kind.OUTAGE);
  }

  void begins(LiveFault fault) {
    if (told != fault.kind()) {
      told = fault.kind();
      tell(fault.getMessage() + " The lines wait, and Footfall tries again.");
    }
  }

  void ends() {
    if (told != null) {
      told = null;
      tell(Character.toUpperCase(server.charAt(0)) + server.substring(1) + " works again.");
    }
  }

  static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      // Storm knows this cause for the end of a worker.
      throw new IllegalStateException(e);
    }
  }

  private <T> T repeat(Supplier<T> work, Predicate<LiveFault> mayPass) {
    while (true) {
      try {
        T result = work.get();
        ends();
        return result;
      } catch (LiveFault fault) {
        if (!mayPass.test(fault)) {
          throw fault;
        }
        begins(fault);
        pause(RETRY_MILLIS);
      }
    }
  }
}
