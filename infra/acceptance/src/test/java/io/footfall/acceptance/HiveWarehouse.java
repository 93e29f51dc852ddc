package io.footfall.acceptance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A data folder and a Hive database for one test, with the statistics in {@code own/}. */
record HiveWarehouse(Stack stack, Shell shell, String data, String database) {
  private static final String BROWSER =
      "Mozilla/5.0 (X11; Linux x86_64; rv:120.0) Gecko/20100101 Firefox/120.0";

  static HiveWarehouse in(Path folder, Stack stack, String data, String database)
      throws IOException {
    Files.createDirectories(folder.resolve("own"));
    Shell shell =
        new Shell(folder)
            .with("FOOTFALL_KEY", "the same key for both")
            // Its clocks jump on other days than those of the server.
            .with("TZ", "America/New_York");
    return new HiveWarehouse(stack, shell, data, database);
  }

  /** A log line at a time in UTC like {@code 08/Mar/2026:02:30:00}. */
  static String line(String time, String path) {
    return "203.0.113.5 - - [%s +0000] \"GET %s HTTP/1.1\" 200 512 \"-\" \"%s\"\n"
        .formatted(time, path, BROWSER);
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(shell.folder().resolve(name), text);
  }

  Shell.Result onDuckDb(String... arguments) throws IOException {
    return with("", arguments);
  }

  Shell.Result onHive(String... arguments) throws IOException {
    return with(hive(""), arguments);
  }

  String hive(String moreKeys) {
    return "hive: {url: \"jdbc:hive2://localhost:10000\", database: %s, %s}\n"
        .formatted(database, moreKeys);
  }

  Shell.Result with(String settings, String... arguments) throws IOException {
    write("footfall.yaml", "statistics: own\n" + settings);
    return stack.footfall(
        shell,
        Stream.concat(Stream.of(arguments), Stream.of("--data", data)).toArray(String[]::new));
  }

  /**
   * The rows that any Hive user gets. A table must be named as {@code DB.table}, which Footfall
   * leaves to Hive even when that is behind the data folder.
   */
  List<String> seenInHive(String query) throws IOException {
    String csv = onHive("sql", "--format", "csv", query.replace("DB.", database + ".")).succeeded();
    return csv.lines().skip(1).toList();
  }
}
