package io.footfall.flume;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the source has sent. Losing it costs no line: the logs are only sent again. */
final class Positions {
  private static final Logger LOG = LoggerFactory.getLogger(Positions.class);

  /** Long enough for a monthly rotation to compress the file. */
  private static final Duration KEPT = Duration.ofDays(70);

  private record Dated(Position position, Instant used) {}

  private final Path file;
  private final Map<String, Dated> streams = new TreeMap<>();
  private final Set<String> sentStamps = new TreeSet<>();
  private final Map<String, Instant> followedSince = new TreeMap<>();
  private boolean changed;

  Positions(Path file) throws IOException {
    this.file = file.toAbsolutePath();
    PrivateFiles.createFolder(folder());
    if (Files.exists(file)) {
      try {
        Files.readAllLines(file, ISO_8859_1).forEach(line -> load(line.split(" ", -1)));
      } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
        LOG.warn("Cannot read {}: it is damaged, so the logs are sent again.", this.file);
        streams.clear();
        sentStamps.clear();
      }
    }
  }

  Path folder() {
    return requireNonNull(file.getParent());
  }

  /** The streams that start in one way, the longest first. */
  List<Position> withHead(long head) {
    return streams.values().stream()
        .map(Dated::position)
        .filter(position -> position.head() == head)
        .sorted(Comparator.comparingLong(Position::offset).reversed())
        .toList();
  }

  void put(Position position) {
    if (position.offset() >= Position.HEAD) {
      streams.put(position.stream(), new Dated(position, Instant.now()));
      changed = true;
    }
  }

  /** Whether all of a file was sent when it had this stamp, so that it need not be opened. */
  boolean isSent(String stamp) {
    return sentStamps.contains(stamp);
  }

  void markSent(String stamp) {
    changed |= sentStamps.add(stamp);
  }

  void keepStamps(Set<String> current) {
    changed |= sentStamps.retainAll(current);
  }

  /** When an input was first followed, which is now for a new one. */
  Instant followedSince(LogInput input) {
    String key = UUID.nameUUIDFromBytes(input.pattern().toString().getBytes(UTF_8)).toString();
    changed |= !followedSince.containsKey(key);
    return followedSince.computeIfAbsent(key, unknown -> Instant.now());
  }

  /** Replaces the file at once, if anything has changed. */
  void save() throws IOException {
    if (!changed) {
      return;
    }
    Instant oldest = Instant.now().minus(KEPT);
    streams.values().removeIf(stream -> stream.used().isBefore(oldest));
    StringBuilder text = new StringBuilder();
    followedSince.forEach((key, since) -> text.append("input " + key + " " + since + "\n"));
    sentStamps.forEach(stamp -> text.append("sent " + stamp + "\n"));
    for (Dated stream : streams.values()) {
      Position at = stream.position();
      text.append("stream " + at.stream() + " " + at.head() + " " + at.offset());
      text.append(" " + at.hash() + " " + stream.used() + "\n");
    }
    Path next = file.resolveSibling(file.getFileName() + ".new");
    Files.deleteIfExists(next);
    try (FileOutputStream out = PrivateFiles.create(next)) {
      out.write(text.toString().getBytes(ISO_8859_1));
      out.getFD().sync();
    }
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    changed = false;
  }

  private void load(String[] words) {
    switch (words[0]) {
      case "input" -> followedSince.put(words[1], Instant.parse(words[2]));
      case "sent" -> sentStamps.add(words[1]);
      case "stream" ->
          streams.put(
              words[1],
              new Dated(
                  new Position(
                      words[1],
                      Long.parseLong(words[2]),
                      Long.parseLong(words[3]),
                      Long.parseLong(words[4])),
                  Instant.parse(words[5])));
      default -> throw new IllegalArgumentException(words[0]);
    }
  }
}
