package io.footfall.storm;

import com.google.common.base.Throwables;
import io.footfall.live.LiveFault;
import io.footfall.live.LiveWriter;
import io.footfall.settings.Settings;
import io.footfall.settings.StreamSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Makes Kafka's clients, and words their failures. */
final class Kafka {
  private static final String PATIENCE_MILLIS = "15000";

  /** Work with a client. */
  @FunctionalInterface
  interface Call<T> {
    T run() throws ExecutionException, InterruptedException;
  }

  private final StreamSettings settings;
  private final Duration keep;
  private final Map<String, String> given;

  Kafka(Settings all, Map<String, String> given) {
    this.settings = all.stream();
    this.keep = LiveWriter.keep(all);
    this.given = given;
  }

  StreamSettings settings() {
    return settings;
  }

  /** A fetch waits a moment for more lines, which is what makes batches of a steady trickle. */
  KafkaConsumer<byte[], byte[]> consumer() {
    Map<String, Object> properties =
        properties(
            Map.of(
                "auto.offset.reset", "earliest",
                "isolation.level", "read_committed",
                "max.poll.records", "5000",
                "fetch.min.bytes", "262144",
                "fetch.max.bytes", "4194304",
                "fetch.max.wait.ms", "200"));
    properties.put("group.id", settings.group());
    properties.put("enable.auto.commit", "false");
    properties.put("allow.auto.create.topics", "false");
    return new KafkaConsumer<>(
        properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  KafkaProducer<String, String> producer() {
    return new KafkaProducer<>(
        properties(Map.of("max.block.ms", PATIENCE_MILLIS)),
        new StringSerializer(),
        new StringSerializer());
  }

  Admin admin() {
    return Admin.create(properties(Map.of()));
  }

  /** Makes the topics that are missing. */
  boolean createTopics() throws ExecutionException, InterruptedException {
    try (Admin admin = admin()) {
      create(admin, topic(settings.topic()));
      create(admin, deadLetterTopic());
    }
    return true;
  }

  /** Dead letters expire as live rows do. Kafka deletes only whole segments. */
  NewTopic deadLetterTopic() {
    String millis = Long.toString(keep.toMillis());
    return topic(settings.deadLetters())
        .configs(Map.of("retention.ms", millis, "segment.ms", millis));
  }

  /** The partitions of a topic; none if there is no such topic. */
  static List<TopicPartition> partitions(KafkaConsumer<?, ?> consumer, String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(info -> new TopicPartition(topic, info.partition()))
        .toList();
  }

  /** Turns what goes wrong into a {@link LiveFault}. */
  <T> T call(Call<T> work) {
    try {
      return work.run();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (InterruptException e) {
      throw e;
    } catch (ExecutionException | KafkaException e) {
      boolean passes = Throwables.getRootCause(e) instanceof RetriableException;
      throw new LiveFault(
          passes ? LiveFault.Kind.OUTAGE : LiveFault.Kind.SETUP,
          "Cannot use %s: %s; %s stream.kafka and stream.client_file."
              .formatted(
                  settings.kafka(), Outage.words(e), passes ? "start it, or check" : "check"),
          e);
    }
  }

  private static NewTopic topic(String name) {
    return new NewTopic(name, Optional.empty(), Optional.empty());
  }

  /** It asks first, since a user who may read a topic need not have the right to make one. */
  private static void create(Admin admin, NewTopic topic)
      throws ExecutionException, InterruptedException {
    try {
      admin.describeTopics(List.of(topic.name())).allTopicNames().get();
      return;
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
        throw e;
      }
    }
    try {
      admin.createTopics(List.of(topic)).all().get();
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
    }
  }

  private Map<String, Object> properties(Map<String, String> defaults) {
    Map<String, Object> properties = new HashMap<>(defaults);
    properties.put("request.timeout.ms", PATIENCE_MILLIS);
    properties.put(
        "default.api.timeout.ms", given.getOrDefault("request.timeout.ms", PATIENCE_MILLIS));
    properties.putAll(given);
    return properties;
  }
}
