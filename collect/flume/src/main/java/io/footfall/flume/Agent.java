package io.footfall.flume;

import static java.util.Objects.requireNonNull;

import io.footfall.follow.Causes;
import io.footfall.follow.PrivateFiles;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.io.FileUtils;
import org.apache.flume.FlumeException;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.LoggerFactory;

/**
 * The process behind {@code footfall collect}, whose working folder is the state folder.
 *
 * <p>Its arguments name ready configuration files. The values that fill them in come on standard
 * input, as a length and that many bytes of properties, so that no process list shows them. When
 * standard input ends, its parent has gone or wants it to stop.
 */
public final class Agent {
  private static final Path CHANNEL = Path.of("channel");
  private static final Duration LONGEST_STOP = Duration.ofSeconds(20);

  /** An agent whose parent was killed needs a moment to let go. */
  private static final Duration WAIT_FOR_LOCK = Duration.ofSeconds(5);

  private final CountDownLatch stopping = new CountDownLatch(1);
  private final Map<String, String> settings = new HashMap<>();

  private Agent() {}

  public static void main(String[] files) throws InterruptedException {
    boolean succeeded = false;
    try {
      succeeded = new Agent().run(files);
    } catch (FlumeException e) {
      AgentLog.tell(String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException | Error e) {
      AgentLog.tell(
          "Cannot run the agent in %s: %s; see agent.log.0 there."
              .formatted(state(), Causes.of(e)));
      LoggerFactory.getLogger("agent").error("The agent failed.", e);
    }
    // Not exit, which would wait for the hook that waits for this.
    Runtime.getRuntime().halt(succeeded ? 0 : 1);
  }

  private boolean run(String[] files) throws IOException, InterruptedException {
    for (String file : files) {
      try (InputStream ready = Agent.class.getResourceAsStream(file + ".properties")) {
        load(requireNonNull(ready, file));
      }
    }
    DataInputStream parent = new DataInputStream(System.in);
    load(new ByteArrayInputStream(parent.readNBytes(parent.readInt())));
    String destination = requireNonNull(settings.remove("destination"));
    String kafka = settings.remove("kafka");
    String greeting = settings.remove("greeting");
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    new Thread(() -> stopAtEndOf(parent), "parent").start();
    try (FileChannel lock =
        FileChannel.open(Path.of("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      acquire(lock);
      PrivateFiles.createFolder(CHANNEL);
      AgentLog log = AgentLog.install();
      if (List.of(files).contains("to-hdfs")) {
        Configuration.addDefaultResource("io/footfall/flume/private-site.xml");
        settings.put("agent.sinks.sink.hdfs.filePrefix", name());
      }
      Pipeline pipeline = new Pipeline(settings, destination, kafka, log, stopping);
      boolean succeeded =
          pipeline.run(
              Boolean.parseBoolean(settings.get("agent.sources.logs.once")),
              () -> Optional.ofNullable(greeting).ifPresent(AgentLog::tell));
      if (pipeline.isEmpty()) {
        discardChannel();
      }
      return succeeded;
    }
  }

  /** Unlike a host's name it is unique, and by it the agent finds its files again after a crash. */
  private static String name() throws IOException {
    Path file = Path.of("name");
    if (Files.notExists(file) || Files.size(file) == 0) {
      Files.writeString(file, UUID.randomUUID().toString());
    }
    return Files.readString(file).strip();
  }

  /** Flume deletes delivered lines only in a run that lasts, so short ones would fill the disk. */
  private static void discardChannel() throws IOException {
    // Renamed first, since half a channel would not start.
    Path delivered = Path.of("delivered");
    FileUtils.deleteDirectory(delivered.toFile());
    FileUtils.deleteDirectory(Files.move(CHANNEL, delivered).toFile());
  }

  private void load(InputStream in) throws IOException {
    Properties properties = new Properties();
    properties.load(in);
    properties.forEach((key, value) -> settings.put(key.toString(), value.toString()));
  }

  private static void acquire(FileChannel lock) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(WAIT_FOR_LOCK);
    while (lock.tryLock() == null) {
      if (Instant.now().isAfter(deadline)) {
        throw new FlumeException(
            "Cannot use the state folder %s: another agent has it; stop that one, or set collect.state."
                .formatted(state()));
      }
      Thread.sleep(100);
    }
  }

  private void stopAtEndOf(InputStream parent) {
    try {
      parent.transferTo(OutputStream.nullOutputStream());
    } catch (IOException broken) {
      // That is an end too.
    }
    stop();
  }

  /** The main thread ends the process. If a sink hangs it cannot, and the channel has the lines. */
  private void stop() {
    stopping.countDown();
    try {
      Thread.sleep(LONGEST_STOP.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    AgentLog.tell("Cannot stop cleanly: the sink does not answer; the next start sends its lines.");
    Runtime.getRuntime().halt(1);
  }

  private static Path state() {
    return Path.of("").toAbsolutePath();
  }
}
