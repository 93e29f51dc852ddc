package io.footfall.flume;

import io.footfall.follow.Causes;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.flume.EventDeliveryException;
import org.apache.flume.FlumeException;
import org.apache.flume.Sink;
import org.apache.flume.SinkProcessor;
import org.jspecify.annotations.Nullable;

/** Drives one sink, which empties one channel. For one thread. */
final class Delivery {
  /** How long {@code --once} lets a sink or the source's storage fail. */
  static final Duration PATIENCE = Duration.ofSeconds(15);

  private static final long IDLE_MILLIS = 250;
  private static final long RETRY_MILLIS = 2000;

  private final MendingFileChannel channel;
  private final SinkProcessor sink;
  private final String destination;
  private final AgentLog log;
  private final CountDownLatch stopping;
  private @Nullable Instant failingSince;
  private boolean started;

  Delivery(
      MendingFileChannel channel,
      SinkProcessor sink,
      String destination,
      AgentLog log,
      CountDownLatch stopping) {
    this.channel = channel;
    this.sink = sink;
    this.destination = destination;
    this.log = log;
    this.stopping = stopping;
  }

  /** Without this call the sink is started by {@link #run}, where a failure is tried again. */
  void start() {
    if (!started) {
      sink.start();
      started = true;
    }
  }

  /** Returns true once all is read and delivered, and false if it is stopped or told to give up. */
  boolean run(boolean once, BooleanSupplier isAllRead, BooleanSupplier givesUp)
      throws InterruptedException {
    try {
      while (stopping.getCount() > 0) {
        boolean allRead = isAllRead.getAsBoolean();
        Sink.Status status = Sink.Status.BACKOFF;
        log.takeFailure();
        Throwable failure;
        try {
          start();
          status = sink.process();
          failure = status == Sink.Status.BACKOFF ? log.takeFailure() : null;
        } catch (EventDeliveryException | RuntimeException e) {
          failure = e;
        }
        if (failure != null) {
          noteFailure(failure, once);
          pause(RETRY_MILLIS);
        } else if (status == Sink.Status.READY) {
          noteSuccess();
        } else if (allRead && channel.isEmpty()) {
          return true;
        } else if (givesUp.getAsBoolean()) {
          return false;
        } else {
          pause(IDLE_MILLIS);
        }
      }
      return false;
    } finally {
      if (started) {
        sink.stop();
      }
    }
  }

  private void noteFailure(Throwable failure, boolean once) {
    String sentence = "Cannot deliver to " + destination + ": " + Causes.of(failure) + "; ";
    if (failingSince == null) {
      failingSince = Instant.now();
      AgentLog.tell(sentence + "the lines are kept, and the agent tries again.");
    } else if (once && failingSince.plus(PATIENCE).isBefore(Instant.now())) {
      throw new FlumeException(
          sentence + "mend that and run this again, which sends the kept lines.");
    }
  }

  private void noteSuccess() {
    if (failingSince != null) {
      failingSince = null;
      AgentLog.tell("Delivering to " + destination + " again.");
    }
  }

  @SuppressWarnings("ReturnValueIgnored") // the callers' loops look at the latch
  private void pause(long millis) throws InterruptedException {
    stopping.await(millis, TimeUnit.MILLISECONDS);
  }
}
