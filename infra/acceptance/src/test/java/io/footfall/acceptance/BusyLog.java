package io.footfall.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A web server's log, to which a thread keeps adding numbered hits in two halves each. */
final class BusyLog implements AutoCloseable {
  /** With no line lost or doubled, hits and paths are both the number of lines written. */
  static final String COUNTS =
      "select server, count(*) as hits, count(distinct path) as paths, (select count(*) from"
          + " rejects) as rejects from hits group by server order by server";

  private static final String HEALTH_CHECK = hit("/health");

  private final Path live;
  private final String name;
  private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> writing;
  private final List<Integer> rotatedAfter = new ArrayList<>();
  private OutputStream out;
  private int written;

  /** Starts {@code access.log} in a new folder, whose name is in each hit's path. */
  BusyLog(Path folder) throws IOException {
    name = folder.getFileName().toString();
    live = Files.createDirectories(folder).resolve("access.log");
    out = new FileOutputStream(live.toFile(), true);
    out.write(HEALTH_CHECK.getBytes(UTF_8));
    writing = writer.scheduleWithFixedDelay(this::writeOne, 0, 2, TimeUnit.MILLISECONDS);
  }

  /** How many numbered hits it has had. */
  synchronized int written() {
    return written;
  }

  /** The path of the last hit in each of its files, with the space that follows it. */
  synchronized List<String> lastOfEachFile() {
    return Stream.concat(rotatedAfter.stream(), Stream.of(written))
        .map(number -> "/" + name + "/" + number + " ")
        .toList();
  }

  void awaitMore(int hits) {
    int wanted = written() + hits;
    Background.await("more hits", () -> written() >= wanted);
  }

  /** Renames the log, writes on for a while as a server does, and then opens a new one. */
  Path rotateByRename() throws IOException {
    Path rotated = Files.move(live, nextName());
    Files.createFile(live);
    awaitMore(100);
    synchronized (this) {
      rotatedAfter.add(written);
      out.close();
      out = new FileOutputStream(live.toFile(), true);
    }
    return rotated;
  }

  /** The writer pauses, since copytruncate destroys what is written between its two steps. */
  synchronized Path copyTruncate() throws IOException {
    Path copy = Files.copy(live, nextName());
    Files.write(live, new byte[0]);
    rotatedAfter.add(written);
    return copy;
  }

  /** Stops writing, and fails if writing had failed. */
  void finish() throws IOException {
    assertThat(writing).isNotDone();
    close();
  }

  @Override
  public synchronized void close() throws IOException {
    writer.shutdownNow();
    out.close();
  }

  private Path nextName() {
    return Path.of(live + "." + (rotatedAfter.size() + 1));
  }

  private synchronized void writeOne() {
    if (writer.isShutdown()) {
      return;
    }
    byte[] line = hit("/" + name + "/" + ++written).getBytes(UTF_8);
    int half = written % line.length;
    try {
      out.write(line, 0, half);
      out.write(line, half, line.length - half);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hit(String path) {
    return "192.0.2.1 - - [01/Mar/2025:10:00:00 +0000] \"GET "
        + path
        + " HTTP/1.1\" 200 5 \"-\" \"curl/8\"\n";
  }
}
