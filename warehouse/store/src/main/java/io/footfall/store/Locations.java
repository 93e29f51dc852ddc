package io.footfall.store;

import io.footfall.Part;
import io.footfall.settings.HadoopSettings;
import io.footfall.settings.Settings;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** Turns a local path or a Hadoop URI into a {@link Path}. Hadoop is loaded only for a URI. */
public final class Locations {
  /** Hadoop's file systems, as {@link Part#HADOOP} provides them. */
  public interface Remote {
    Path path(String uri, HadoopSettings settings, Map<String, String> environment);
  }

  private final Function<String, Path> remote;

  public Locations(HadoopSettings settings, Map<String, String> environment) {
    this(
        uri ->
            Part.HADOOP.within(
                () -> Part.HADOOP.load(Remote.class).path(uri, settings, environment)));
  }

  public Locations(Function<String, Path> remote) {
    this.remote = remote;
  }

  /** The absolute path, whose {@code toString} leads back to it. */
  public Path resolve(String location) {
    String name = withoutFileScheme(location);
    return (isLocal(name) ? Path.of(name) : remote.apply(name)).toAbsolutePath().normalize();
  }

  public static boolean isLocal(String location) {
    return !Settings.isUri(withoutFileScheme(location));
  }

  public static boolean isLocal(Path path) {
    return path.getFileSystem().equals(FileSystems.getDefault());
  }

  private static String withoutFileScheme(String location) {
    return location.replaceFirst("^file:(//|(?=/))", "");
  }
}
