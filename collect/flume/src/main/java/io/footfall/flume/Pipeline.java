package io.footfall.flume;

import io.footfall.follow.Causes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.flume.Channel;
import org.apache.flume.EventDeliveryException;
import org.apache.flume.FlumeException;
import org.apache.flume.PollableSource;
import org.apache.flume.SinkProcessor;
import org.apache.flume.Source;
import org.apache.flume.conf.FlumeConfiguration;
import org.apache.flume.lifecycle.LifecycleState;
import org.apache.flume.node.AbstractConfigurationProvider;
import org.apache.flume.node.MaterializedConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * The source, channels and sinks of a configuration. Flume's own supervisor would retry a failed
 * start for ever, and cannot tell when all is delivered, so they are driven from here.
 */
final class Pipeline {
  private final AgentLog log;
  private final CountDownLatch stopping;
  private final Source source;
  private final List<MendingFileChannel> channels;
  private final Delivery landing;
  private final @Nullable Delivery live;
  private volatile @Nullable Throwable sourceFailure;
  private boolean empty;

  /** It runs until {@code stopping} opens. {@code kafka} names the brokers, if it has that sink. */
  Pipeline(
      Map<String, String> settings,
      String destination,
      @Nullable String kafka,
      AgentLog log,
      CountDownLatch stopping) {
    this.log = log;
    this.stopping = stopping;
    MaterializedConfiguration parts =
        new AbstractConfigurationProvider("agent") {
          @Override
          protected FlumeConfiguration getFlumeConfiguration() {
            return new FlumeConfiguration(settings);
          }
        }.getConfiguration();
    source =
        present(
                parts.getSourceRunners().values().stream().findAny().orElse(null),
                "set up the agent's source")
            .getSource();
    channels = parts.getChannels().values().stream().map(MendingFileChannel.class::cast).toList();
    landing = delivery(parts, "channel", "sink", destination);
    live = kafka == null ? null : delivery(parts, "live", "kafka", kafka);
  }

  /** Returns whether all went well, and has told the user if not. */
  boolean run(boolean once, Runnable onStart) throws InterruptedException {
    channels.forEach(Channel::start);
    Thread reading = new Thread(this::pollSource, "source");
    FutureTask<Boolean> toKafka = new FutureTask<>(() -> live == null || deliver(live, once));
    Thread sending = new Thread(toKafka, "kafka");
    try {
      if (!channels.stream().allMatch(MendingFileChannel::isOpen)) {
        throw failure("open the agent's channel", "check the state folder and its disk");
      }
      startSource();
      reading.start();
      landing.start();
      sending.start();
      onStart.run();
      boolean drained = deliver(landing, once) && toKafka.get();
      if (once && stopping.getCount() == 0 && !drained) {
        AgentLog.tell(
            "Cannot finish: the agent was stopped before all was delivered; run it again.");
      }
      return drained ? !((TailSource) source).hasLeftOutFiles() : !once;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof FlumeException told ? told : new IllegalStateException(e);
    } finally {
      stopping.countDown();
      reading.join();
      sending.join();
      source.stop();
      empty = channels.stream().allMatch(MendingFileChannel::isEmpty);
      channels.forEach(Channel::stop);
    }
  }

  /** Whether the run ended with no line left in a channel. */
  boolean isEmpty() {
    return empty;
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
          if (stopping.await(logs.getMaxBackOffSleepInterval(), TimeUnit.MILLISECONDS)) {
            return;
          }
        }
      }
    } catch (EventDeliveryException | InterruptedException | RuntimeException | Error e) {
      sourceFailure = e;
    }
  }

  private boolean deliver(Delivery delivery, boolean once) throws InterruptedException {
    return delivery.run(
        once,
        this::isAllRead,
        () -> once && ((TailSource) source).hasBeenBlockedFor(Delivery.PATIENCE));
  }

  private boolean isAllRead() {
    Throwable broken = sourceFailure;
    if (broken != null) {
      throw new FlumeException(
          "Cannot follow the logs: " + Causes.of(broken) + "; start the agent again.");
    }
    return source instanceof TailSource logs && logs.isDone();
  }

  private Delivery delivery(
      MaterializedConfiguration parts, String channel, String sink, String destination) {
    SinkProcessor processor =
        present(parts.getSinkRunners().get(sink), "set up delivery to " + destination).getPolicy();
    return new Delivery(
        (MendingFileChannel)
            present(parts.getChannels().get(channel), "set up the agent's channel"),
        processor,
        destination,
        log,
        stopping);
  }

  private <T> T present(@Nullable T part, String action) {
    if (part == null) {
      throw failure(action, "check the settings");
    }
    return part;
  }

  private FlumeException failure(String action, String cure) {
    Throwable cause = log.takeFailure();
    return new FlumeException(
        "Cannot %s: %s; %s."
            .formatted(action, cause == null ? "Flume refuses it" : Causes.of(cause), cure));
  }
}
