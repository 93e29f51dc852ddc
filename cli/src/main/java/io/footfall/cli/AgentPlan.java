package io.footfall.cli;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import io.footfall.FootfallException;
import io.footfall.UsageException;
import io.footfall.settings.CollectSettings;
import io.footfall.settings.Settings;
import io.footfall.settings.StreamSettings;
import io.footfall.store.Locations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the ready Flume configuration files for some settings, and the values that fill them in.
 */
final class AgentPlan {
  private static final String LOGS = "agent.sources.logs.";
  private static final String TIER = "agent.sources.tier.";
  private static final String SINK = "agent.sinks.sink.";
  private static final String KAFKA = "agent.sinks.kafka.kafka.";

  private final Settings settings;
  private final CollectSettings collect;
  private final Map<String, String> environment;
  private final List<String> files = new ArrayList<>(List.of("channel"));
  private final Properties values = new Properties();
  private final String destination;

  /** Paths in the state folder are relative, since the agent runs there. */
  AgentPlan(Settings settings, Map<String, String> environment) {
    this.settings = settings;
    this.collect = settings.collect();
    this.environment = environment;
    set("agent.channels.channel.checkpointDir", "channel/checkpoint");
    set("agent.channels.channel.dataDirs", "channel/data");
    destination = chooseSink();
    set("destination", destination);
  }

  /** Makes it an agent that follows logs, whose paths must be absolute. */
  void follow(List<Settings.Input> inputs, Path dataFolder, boolean once) {
    files.add("from-logs");
    String destinations = addKafka(LOGS);
    set(LOGS + "positionFile", "positions");
    set(LOGS + "exclude.data", dataFolder);
    set(LOGS + "once", once);
    for (int i = 0; i < inputs.size(); i++) {
      String input = LOGS + "inputs." + (i + 1);
      set(input + ".path", inputs.get(i).path());
      set(input + ".site", inputs.get(i).site());
      set(input + ".server", inputs.get(i).server());
    }
    if (!once) {
      set("greeting", "Following the logs, and delivering to " + destinations + ".");
    }
  }

  /** Makes it a tier that other agents send to. */
  void listen(CollectSettings.Address address) {
    files.add("from-avro");
    String destinations = addKafka(TIER);
    set(TIER + "bind", address.host());
    set(TIER + "port", address.port());
    useTls(TIER, "keystore", collect.keystore());
    set("greeting", "Listening on " + address + ", and delivering to " + destinations + ".");
  }

  List<String> files() {
    return files;
  }

  /** The values as the agent reads them from its standard input. */
  byte[] values() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    values.store(text, null);
    return Bytes.concat(Ints.toByteArray(text.size()), text.toByteArray());
  }

  /** Has a source feed Kafka too, if the settings say so, and names all that it then feeds. */
  private String addKafka(String source) {
    StreamSettings stream = settings.stream();
    if (!collect.kafka()) {
      return destination;
    }
    if (stream.brokers().isEmpty()) {
      throw new UsageException(
          "Cannot use collect.kafka without a broker: set stream.kafka, as to localhost:9092.");
    }
    files.add("also-kafka");
    set("kafka", stream.kafka());
    set(source + "channels", "channel live");
    set(source + "selector.optional", "live");
    set("agent.channels.live.checkpointDir", "channel/live-checkpoint");
    set("agent.channels.live.dataDirs", "channel/live-data");
    set(KAFKA + "bootstrap.servers", String.join(",", stream.brokers()));
    set(KAFKA + "topic", stream.topic());
    stream.readClientProperties().forEach((key, value) -> set(KAFKA + "producer." + key, value));
    return destination + " and " + stream.kafka();
  }

  private String chooseSink() {
    CollectSettings.Address forward = collect.forward();
    String landing = collect.landing();
    if (forward != null) {
      files.add("to-avro");
      set(SINK + "hostname", forward.host());
      set(SINK + "port", forward.port());
      useTls(SINK, "truststore", collect.truststore());
      return "the Avro tier " + forward;
    }
    if (landing == null) {
      throw new UsageException(
          "Cannot collect: the lines have nowhere to go; set collect.landing or collect.forward in"
              + " footfall.yaml.");
    }
    if (Locations.isLocal(landing)) {
      Path folder = new Locations(settings.hadoop(), environment).resolve(landing);
      files.add("to-folder");
      set(SINK + "folder", folder);
      return folder.toString();
    }
    Path keytab = settings.hadoop().keytab();
    files.add("to-hdfs");
    set(SINK + "hdfs.path", landing.replace("%", "%%"));
    set(SINK + "hdfs.kerberosPrincipal", settings.hadoop().principal());
    set(SINK + "hdfs.kerberosKeytab", keytab == null ? null : keytab.toAbsolutePath());
    return landing;
  }

  private void useTls(String component, String kind, @Nullable Path store) {
    if (store == null) {
      return;
    }
    String password = collect.storePassword().read(environment);
    if (password == null) {
      throw new UsageException(
          "Cannot open collect.%s: it has no password; give it in %s or collect.password_file."
              .formatted(kind, collect.storePassword().variable()));
    }
    check(store, password, "open collect." + kind + " " + store);
    set(component + "ssl", true);
    set(component + kind, store.toAbsolutePath());
    set(component + kind + "-password", password);
  }

  /** Flume's sink opens its store only on connecting, and then reports just a closed channel. */
  private void check(Path store, String password, String action) {
    try (InputStream content = Files.newInputStream(store)) {
      // The JDK's reader of PKCS #12 reads JKS too.
      KeyStore.getInstance("PKCS12").load(content, password.toCharArray());
    } catch (FileSystemException e) {
      throw FootfallException.cannot(action, e);
    } catch (IOException | GeneralSecurityException e) {
      String causeAndCure =
          e.getCause() instanceof UnrecoverableKeyException
              ? "the password is wrong; check %s or collect.password_file"
                  .formatted(collect.storePassword().variable())
              : "it is neither PKCS #12 nor JKS; make it with keytool";
      throw new FootfallException("Cannot " + action + ": " + causeAndCure + ".", e);
    }
  }

  private void set(String key, @Nullable Object value) {
    if (value != null) {
      values.setProperty(key, value.toString());
    }
  }
}
