package io.footfall.steps;

import io.footfall.Progress;
import io.footfall.enrich.Origin;
import io.footfall.store.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One file to import.
 *
 * @param path null for standard input
 * @param named whether the user named this very file, rather than its folder or a glob
 */
public record LogFile(@Nullable Path path, Origin origin, boolean named) {
  String name() {
    return path == null ? "standard input" : path.toString();
  }

  /** Whether it can be read twice, unlike a pipe. */
  boolean isRegular() {
    return path != null && Files.isRegularFile(path);
  }

  long size() throws IOException {
    return path != null && isRegular() ? Files.size(path) : Progress.UNKNOWN;
  }

  /** Changes whenever the file is written or replaced; null for a pipe. */
  @Nullable String stamp() throws IOException {
    if (path == null || !isRegular()) {
      return null;
    }

    return Locations.isLocal(path)
        ? new TreeMap<>(Files.readAttributes(path, "unix:ctime,ino,lastModifiedTime,size"))
            .values()
            .toString()
        : Files.readAttributes(path, "stamp").toString();
  }
}
