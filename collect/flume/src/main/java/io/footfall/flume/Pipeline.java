package io.footfall.flume;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.flume.Channel;
import org.apache.flume.EventDeliveryException;
import org.apache.flume.FlumeException;
import org.apache.flume.PollableSource;
import org.apache.flume.Sink;
import org.apache.flume.SinkProcessor;
import org.apache.flume.Source;
import org.apache.flume.Transaction;
import org.apache.flume.channel.file.FileChannel;
import org.apache.flume.conf.FlumeConfiguration;
import org.apache.flume.lifecycle.LifecycleState;
import org.apache.flume.node.AbstractConfigurationProvider;
import org.apache.flume.node.MaterializedConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * The source, channel and sink of a configuration. Flume's own supervisor would retry a failed
 * start for ever, and cannot tell when all is delivered, so they are driven from here.
 */
final class Pipeline {
  private static final long IDLE_MILLIS = 250;
  private static final long RETRY_MILLIS = 2000;

  /** How long {@code --once} lets a sink or the source's storage fail. */
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final AgentLog log;
  private final String destination;
  private final CountDownLatch stopping;
  private final Source source;
  private final Channel channel;
  private final SinkProcessor sink;
  private volatile @Nullable Throwable sourceFailure;
  private @Nullable Instant failingSince;
  private boolean drained;

  /** It runs until {@code stopping} opens. */
  Pipeline(
      Map<String, String> settings, String destination, AgentLog log, CountDownLatch stopping) {
    this.log = log;
    this.destination = destination;
    this.stopping = stopping;
    MaterializedConfiguration parts =
        new AbstractConfigurationProvider("agent") {
          @Override
          protected FlumeConfiguration getFlumeConfiguration() {
            return new FlumeConfiguration(settings);
          }
        }.getConfiguration();
    source = only(parts.getSourceRunners(), "set up the agent's source").getSource();
    sink = only(parts.getSinkRunners(), "set up delivery to " + destination).getPolicy();
    channel = only(parts.getChannels(), "set up the agent's channel");
  }

  /** Returns whether all went well, and has told the user if not. */
  boolean run(boolean once, Runnable onStart) throws InterruptedException {
    channel.start();
    Thread reading = new Thread(this::pollSource, "source");
    try {
      if (channel instanceof FileChannel files && !files.isOpen()) {
        throw failure("open the agent's channel", "check the state folder and its disk");
      }
      startSource();
      reading.start();
      sink.start();
      onStart.run();
      try {
        return deliver(once);
      } finally {
        sink.stop();
      }
    } finally {
      stopping.countDown();
      reading.join();
      source.stop();
      channel.stop();
    }
  }

  /** Whether the run ended with all lines read, and none left in the channel. */
  boolean isDrained() {
    return drained;
  }

  private void startSource() {
    try {
      source.getChannelProcessor().initialize();
      source.start();
    } catch (FlumeException logged) {
      // Its state shows it.
    }
    if (source.getLifecycleState() != LifecycleState.START) {
      throw source instanceof TailSource
          ? failure("follow the logs", "check the state folder")
          : failure("listen for other agents", "check collect.listen");
    }
  }

  private void pollSource() {
    try {
      while (source instanceof TailSource logs && !logs.isDone() && stopping.getCount() > 0) {
        if (logs.process() == PollableSource.Status.BACKOFF && !logs.isDone()) {
          pause(logs.getMaxBackOffSleepInterval());
        }
      }
    } catch (EventDeliveryException | InterruptedException | RuntimeException | Error e) {
      sourceFailure = e;
    }
  }

  private boolean deliver(boolean once) throws InterruptedException {
    while (stopping.getCount() > 0) {
      Throwable broken = sourceFailure;
      if (broken != null) {
        throw new FlumeException(
            "Cannot follow the logs: " + Causes.of(broken) + "; start the agent again.");
      }
      boolean allRead = source instanceof TailSource logs && logs.isDone();
      Sink.Status status = Sink.Status.BACKOFF;
      log.takeFailure();
      Throwable failure;
      try {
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
      } else if (allRead && isChannelEmpty()) {
        drained = true;
        return !((TailSource) source).hasLeftOutFiles();
      } else if (once && ((TailSource) source).hasBeenBlockedFor(PATIENCE)) {
        return false;
      } else {
        pause(IDLE_MILLIS);
      }
    }
    if (once) {
      AgentLog.tell("Cannot finish: the agent was stopped before all was delivered; run it again.");
    }
    return !once;
  }

  private boolean isChannelEmpty() {
    Transaction peek = channel.getTransaction();
    peek.begin();
    try {
      return channel.take() == null;
    } finally {
      peek.rollback();
      peek.close();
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

  private <T> T only(Map<String, T> parts, String action) {
    return parts.values().stream()
        .findAny()
        .orElseThrow(() -> failure(action, "check the settings"));
  }

  private FlumeException failure(String action, String cure) {
    Throwable cause = log.takeFailure();
    return new FlumeException(
        "Cannot %s: %s; %s."
            .formatted(action, cause == null ? "Flume refuses it" : Causes.of(cause), cure));
  }
}
