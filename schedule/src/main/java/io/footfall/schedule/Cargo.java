package io.footfall.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.UsageException;
import io.footfall.settings.SettingsText;
import io.footfall.statistics.Catalog;
import io.footfall.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * What a zip carries for its jobs. The settings keep the path that they came from, so that their
 * relative paths mean the same wherever Azkaban unpacks them.
 *
 * @param data the data folder, as an absolute path or a Hadoop URI
 * @param statistics the text of the user's own statistics, by name
 * @param version of the Footfall that made the zip
 */
public record Cargo(
    SettingsText settings, String data, Map<String, String> statistics, String version) {
  public static final String JOB_JAR = "lib/footfall-jobs.jar";

  private static final String SETTINGS = "conf/footfall.yaml";
  private static final String ORIGIN = "conf/origin.json";
  private static final String STATISTICS = "hql";

  private record Origin(String settings, String data, String version) {}

  /** Reads an unpacked zip. */
  public static Cargo read(Path folder) {
    try {
      Origin origin = Disk.readJson(folder.resolve(ORIGIN), Origin.class);
      Path statistics = folder.resolve(STATISTICS);
      return new Cargo(
          new SettingsText(origin.settings(), Files.readString(folder.resolve(SETTINGS))),
          origin.data(),
          Catalog.readFolder(Files.exists(statistics) ? statistics : null),
          origin.version());
    } catch (IOException e) {
      throw UsageException.cannotRead("the package " + folder, e);
    }
  }

  /** The text of each file, by its name in the zip. */
  Map<String, String> files() {
    Map<String, String> files = new LinkedHashMap<>();
    files.put(SETTINGS, withoutComments(settings.yaml()));
    files.put(ORIGIN, new String(Disk.toJson(new Origin(settings.file(), data, version)), UTF_8));
    statistics.forEach((name, text) -> files.put(STATISTICS + "/" + name + ".hql", text));
    return files;
  }

  /** No setting takes a secret, but a comment may hold one. */
  private static String withoutComments(String yaml) {
    Iterable<Event> events = new Parse(LoadSettings.builder().build()).parseString(yaml);
    return new Present(DumpSettings.builder().setSplitLines(false).build())
        .emitToString(
            StreamSupport.stream(events.spliterator(), false).map(Cargo::withHome).iterator());
  }

  /** The executor's user has another home. */
  private static Event withHome(Event event) {
    return event instanceof ScalarEvent scalar && scalar.getValue().startsWith("~/")
        ? new ScalarEvent(
            scalar.getAnchor(),
            Optional.empty(),
            new ImplicitTuple(false, true),
            System.getProperty("user.home") + scalar.getValue().substring(1),
            ScalarStyle.DOUBLE_QUOTED)
        : event;
  }
}
