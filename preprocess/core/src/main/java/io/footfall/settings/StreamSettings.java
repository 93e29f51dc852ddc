package io.footfall.settings;

import com.google.common.base.Splitter;
import io.footfall.UsageException;
import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where live lines come from, and where they go.
 *
 * @param brokers Kafka's hosts and ports; empty if there is no live chain
 * @param clientFile properties for every Kafka client, such as those of TLS and SASL
 * @param keep how long after its time a hit stays
 * @param mysql whether hits go to the database of the {@code mysql} section, if there is one
 */
public record StreamSettings(
    List<String> brokers,
    String topic,
    String deadLetters,
    String group,
    @Nullable Path clientFile,
    Duration keep,
    boolean mysql,
    @Nullable Search search) {
  private static final Pattern BROKER = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+]):\\d{1,5}");

  /**
   * An Elasticsearch or OpenSearch server.
   *
   * @param index starts the name of each index
   * @param authorities a PEM file of the certificates to trust, in place of Java's own
   */
  public record Search(
      URI url, String index, @Nullable String user, Secret password, @Nullable Path authorities) {}

  static StreamSettings parse(Setting section) {
    section.withKeys(
        "kafka", "topic", "dead_letters", "group", "client_file", "keep", "mysql", "search");
    String topic = name(section.get("topic"), "footfall");
    String deadLetters = name(section.get("dead_letters"), topic + "-dead");
    if (deadLetters.equals(topic)) {
      throw section.get("dead_letters").error("must differ from stream.topic.");
    }
    return new StreamSettings(
        brokers(section.get("kafka")),
        topic,
        deadLetters,
        name(section.get("group"), "footfall"),
        section.get("client_file").pathOrNull(),
        section.get("keep").valueOr("24h", "a time such as 90m or 24h", SettingsParser::duration),
        section.get("mysql").isTrueOrUnset(),
        section.get("search").isSet() ? search(section.get("search")) : null);
  }

  /** What every Kafka client starts from: the properties of the client file, and the brokers. */
  public Map<String, String> readClientProperties() {
    Map<String, String> client = new HashMap<>();
    if (clientFile != null) {
      try (Reader text = Files.newBufferedReader(clientFile)) {
        Properties given = new Properties();
        given.load(text);
        given.forEach((key, value) -> client.put(key.toString(), value.toString()));
      } catch (IOException e) {
        throw UsageException.cannotRead("stream.client_file " + clientFile, e);
      } catch (IllegalArgumentException e) {
        throw new UsageException(
            "Cannot read stream.client_file %s: it has a broken escape; double each backslash."
                .formatted(clientFile),
            e);
      }
    }
    client.put("bootstrap.servers", String.join(",", brokers));
    return client;
  }

  /** How sentences name the brokers. */
  public String kafka() {
    return "Kafka at " + String.join(",", brokers);
  }

  /** Kafka's own settings have them in one text, with commas between. */
  private static List<String> brokers(Setting setting) {
    Function<String, @Nullable List<String>> parser =
        text -> {
          List<String> brokers = Splitter.on(',').trimResults().splitToList(text);
          return brokers.stream().allMatch(BROKER.asMatchPredicate()) ? brokers : null;
        };
    return setting.listOr(List.of(), "brokers such as localhost:9092", parser).stream()
        .flatMap(List::stream)
        .toList();
  }

  private static Search search(Setting section) {
    section.withKeys("url", "index", "user", "password_file", "ca_file");
    return new Search(
        section.get("url").httpUrl("http://localhost:9200"),
        section
            .get("index")
            .valueOr(
                "footfall",
                "a name of small letters, digits and dashes",
                Setting.matching("[a-z0-9][a-z0-9_-]{0,199}")),
        section.get("user").valueOrNull("a name", user -> user),
        section.get("password_file").secret("FOOTFALL_SEARCH_PASSWORD"),
        section.get("ca_file").pathOrNull());
  }

  private static String name(Setting setting, String fallback) {
    return setting.valueOr(
        fallback, "a name of letters, digits, dots and dashes", Setting.matching("\\w[\\w.-]*"));
  }
}
