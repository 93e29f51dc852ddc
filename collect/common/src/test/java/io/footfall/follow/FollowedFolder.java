package io.footfall.follow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.collect.Chunk;
import io.footfall.collect.FileFinder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** A folder of logs with a follower on it, under a clock that the test moves. */
final class FollowedFolder {
  final Path live;
  final List<String> complaints = new ArrayList<>();
  private final Path positionFile;
  private final LogInput input;
  private final Map<String, StringBuilder> streams = new LinkedHashMap<>();
  private Instant now = Instant.EPOCH;
  private Positions positions;
  private Follower follower;
  private long bytesSent;

  FollowedFolder(Path folder, String pattern) throws IOException {
    Path logs = Files.createDirectories(folder.resolve("logs"));
    live = Files.createFile(logs.resolve("access.log"));
    positionFile = folder.resolve("state/positions");
    input = new LogInput(logs.resolve(pattern), "example.com", "web1");
    restart(false);
    follow();
  }

  static String lines(String name, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> "line " + i + " of the log that is called " + name + "\n")
        .collect(joining());
  }

  static void append(Path file, String text) throws IOException {
    Files.writeString(file, text, ISO_8859_1, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  static void gzip(Path file) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of(file + ".gz")))) {
      Files.copy(file, out);
    }
    Files.delete(file);
  }

  Path rotated(int number) {
    return Path.of(live + "." + number);
  }

  /** Starts a follower that knows only what the position file holds. */
  void restart(boolean once) throws IOException {
    if (follower != null) {
      follower.close();
    }
    positions = new Positions(positionFile, warning -> {});
    follower =
        new Follower(
            List.of(input),
            positions,
            FileFinder.without(List.of()),
            () -> now,
            once,
            null,
            complaints::add);
  }

  /** Sends one batch, and says whether there was one. */
  boolean sendWithoutSaving() throws IOException {
    follower.look();
    List<Chunk> batch = follower.read();
    batch.forEach(this::receive);
    return !batch.isEmpty();
  }

  /** Sends all that can be sent without waiting. */
  void follow() throws IOException {
    boolean more = true;
    while (more) {
      more = sendWithoutSaving();
      positions.save();
    }
  }

  /** Follows while some tens of seconds pass. */
  void settle() throws IOException {
    for (int i = 0; i < 4; i++) {
      follow();
      now = now.plusSeconds(10);
    }
  }

  void runOnce() throws IOException {
    restart(true);
    do {
      follow();
    } while (!follower.isDone());
  }

  List<String> streams() {
    return streams.values().stream().map(StringBuilder::toString).toList();
  }

  /** The streams that an import counts: those that begin no other. */
  Set<String> logs() {
    List<String> all = streams();
    return all.stream()
        .filter(
            log ->
                all.stream()
                    .noneMatch(other -> other.length() > log.length() && other.startsWith(log)))
        .collect(Collectors.toSet());
  }

  long bytesSent() {
    return bytesSent;
  }

  private void receive(Chunk chunk) {
    StringBuilder stream =
        streams.computeIfAbsent(chunk.label().stream(), id -> new StringBuilder());
    int offset = (int) chunk.label().offset();
    String text = new String(chunk.bytes(), ISO_8859_1);
    int repeated = Math.min(text.length(), stream.length() - offset);
    assertThat(chunk.bytes().length).isBetween(1, Chunk.LARGEST);
    assertThat(repeated).as("no gap").isNotNegative();
    assertThat(text).as("no fork").startsWith(stream.substring(offset, offset + repeated));
    assertThat(chunk.label().hash())
        .isEqualTo(
            Chunk.extendHash(Chunk.FIRST_HASH, stream.toString().getBytes(ISO_8859_1), 0, offset));
    stream.append(text, repeated, text.length());
    bytesSent += text.length();
  }
}
