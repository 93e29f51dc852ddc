package io.footfall.storm;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.footfall.FootfallException;
import io.footfall.live.LiveChain;
import io.footfall.live.LiveCleaner;
import io.footfall.live.LiveErasure;
import io.footfall.live.LiveStore;
import io.footfall.live.LiveTables;
import io.footfall.settings.MySqlSettings;
import io.footfall.settings.Settings;
import io.footfall.settings.StreamSettings;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.thrift.TException;

/** What the commands do with the topology and its servers. */
public final class StormChain implements LiveChain {
  private static final String LOG_SETTINGS = "log4j2.configurationFile";

  public StormChain() {
    if (System.getProperty(LOG_SETTINGS) == null) {
      System.setProperty(LOG_SETTINGS, "classpath:io/footfall/storm/log4j2.xml");
    }
  }

  @Override
  public void run(Setup setup, boolean once) {
    Plan plan = plan(setup, false);
    LiveCleaner.check(plan.settings());
    LocalStorm.prepareEnd(!once);
    Kafka kafka = plan.kafka();
    Outage outage = new Outage(kafka.settings().kafka());
    for (LiveStore store : plan.stores()) {
      new Outage(store.name()).await(() -> announce(store, setup));
    }
    outage.await(() -> kafka.call(kafka::createTopics));
    Map<TopicPartition, Long> ends = outage.await(() -> kafka.call(() -> Backlog.ends(kafka)));
    LocalStorm.start(plan);
    Outage.tell(
        "Reading the topic %s, and writing to %s."
            .formatted(
                kafka.settings().topic(),
                plan.stores().stream().map(LiveStore::name).collect(joining(" and "))));
    while (!once) {
      Outage.pause(Long.MAX_VALUE);
    }
    outage.await(() -> kafka.call(() -> Backlog.await(kafka, ends)));
    LocalStorm.succeed();
  }

  @Override
  public String submit(Setup setup, Path stormSettings, Path jar) {
    Plan plan = plan(setup, true);
    Kafka kafka = plan.kafka();
    String name = Topology.name(plan);
    announce(setup);
    kafka.call(kafka::createTopics);
    System.setProperty("storm.conf.file", stormSettings.toAbsolutePath().toString());
    System.setProperty("storm.jar", jar.toString());
    try {
      StormSubmitter.submitTopology(name, Topology.config(), Topology.build(plan));
      return name;
    } catch (TException | RuntimeException e) {
      String cause = Outage.words(e);
      throw new FootfallException(
          e instanceof AlreadyAliveException || cause.contains("already exists")
              ? "Cannot submit the topology %s: it is running; end it with storm kill first."
                  .formatted(name)
              : "Cannot submit the topology %s: %s; check %s, and that Nimbus is up."
                  .formatted(name, cause, stormSettings),
          e);
    }
  }

  @Override
  public LiveTables tables(Settings settings, Map<String, String> environment) {
    MySqlSettings mySql = Plan.mySql(settings);
    if (mySql != null) {
      return new MySqlStore(mySql, environment, Access.READ);
    }
    StreamSettings.Search search = requireNonNull(settings.stream().search());
    String trusted =
        search.authorities() == null ? null : Plan.readAuthorities(search.authorities());
    return new SearchStore(
        new SearchClient(search, environment, trusted, Access.READ), search.index());
  }

  @Override
  public void announce(Setup setup) {
    plan(setup, false).stores().forEach(store -> announce(store, setup));
  }

  @Override
  public void erase(Setup setup) {
    Plan plan = plan(setup, false);
    announce(setup);
    LiveErasure erasure = new LiveErasure(setup.erased().get(), setup.key());
    for (LiveStore store : plan.stores()) {
      try (store) {
        erasure.purge(store);
      }
    }
    Kafka kafka = plan.kafka();
    kafka.call(() -> DeadLetters.erase(kafka, erasure));
  }

  private static boolean announce(LiveStore store, Setup setup) {
    try (store) {
      store.setErased(setup.erased().get());
      return true;
    }
  }

  private static Plan plan(Setup setup, boolean travels) {
    return new Plan(setup.settings(), setup.key(), setup.environment(), travels);
  }
}
