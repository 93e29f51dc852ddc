package io.footfall.storm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.footfall.UsageException;
import io.footfall.enrich.HashKey;
import io.footfall.live.LiveStore;
import io.footfall.settings.MySqlSettings;
import io.footfall.settings.Secret;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.settings.StreamSettings;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings and secrets with which each part of the topology opens its server. */
public final class Plan implements Serializable {
  /** Storm writes a topology to disk, so within one process its secrets go this way round. */
  private static final Map<String, Secrets> KEPT_HERE = new ConcurrentHashMap<>();

  private record Secrets(
      String key,
      Map<String, String> passwords,
      Map<String, String> kafka,
      @Nullable String certificates)
      implements Serializable {}

  private final String id = UUID.randomUUID().toString();
  private final String file;
  private final String yaml;
  private final @Nullable Secrets carried;

  /** Reads all files now. A plan that travels carries its secrets to another machine. */
  public Plan(SettingsText text, HashKey key, Map<String, String> environment, boolean travels) {
    Settings settings = text.parse();
    Map<String, String> passwords = new HashMap<>();
    Consumer<Secret> read =
        secret ->
            passwords.put(secret.variable(), requireNonNullElse(secret.read(environment), ""));
    Optional.ofNullable(mySql(settings)).map(MySqlSettings::password).ifPresent(read);
    Optional<StreamSettings.Search> search = Optional.ofNullable(settings.stream().search());
    search.map(StreamSettings.Search::password).ifPresent(read);
    Secrets secrets =
        new Secrets(
            key.secret(),
            passwords,
            settings.stream().readClientProperties(),
            search.map(StreamSettings.Search::authorities).map(Plan::readAuthorities).orElse(null));
    this.file = text.file();
    this.yaml = text.yaml();
    this.carried = travels ? secrets : null;
    KEPT_HERE.put(id, secrets);
  }

  Settings settings() {
    return new SettingsText(file, yaml).parse();
  }

  HashKey key() {
    return new HashKey(secrets().key());
  }

  Kafka kafka() {
    return new Kafka(settings(), secrets().kafka());
  }

  /** The stores that the settings name. None connects before its first use. */
  public List<LiveStore> stores() {
    Settings settings = settings();
    Map<String, String> passwords = secrets().passwords();
    List<LiveStore> stores = new ArrayList<>();
    MySqlSettings mySql = mySql(settings);
    if (mySql != null) {
      stores.add(new MySqlStore(mySql, passwords, Access.WRITE));
    }
    StreamSettings.Search search = settings.stream().search();
    if (search != null) {
      SearchClient client =
          new SearchClient(search, passwords, secrets().certificates(), Access.WRITE);
      stores.add(new SearchStore(client, search.index()));
    }
    return stores;
  }

  private Secrets secrets() {
    return carried == null ? requireNonNull(KEPT_HERE.get(id)) : carried;
  }

  static @Nullable MySqlSettings mySql(Settings settings) {
    return settings.stream().mysql() ? settings.mysql() : null;
  }

  static String readAuthorities(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw UsageException.cannotRead("stream.search.ca_file " + file, e);
    }
  }
}
