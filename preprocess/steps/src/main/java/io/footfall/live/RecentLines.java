package io.footfall.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import io.footfall.collect.Chunk;
import io.footfall.follow.Lookback;
import io.footfall.line.LineParser;
import io.footfall.line.LineReader;
import io.footfall.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds where a log's lines since some time start, by halving. For one thread. */
final class RecentLines implements Lookback {
  /** What is read at each try, and so about how much too early the answer is among hits. */
  private static final int BLOCK = 1 << 16;

  /** A file that starts with the same bytes as another is a copy of it. */
  private static final int HEAD = 4096;

  private static final int MOST_LOGS = 10_000;

  private final LineParser parser;
  private final long since;
  private final Map<Long, Long> skippedOfHead = bounded();
  private final Map<String, String> skippedHeaderOfFile = bounded();

  RecentLines(Settings settings, long since) {
    this.parser = new LineParser(settings.formats());
    this.since = since;
  }

  @Override
  public long start(Path path, RandomAccessFile file, long first) throws IOException {
    skippedHeaderOfFile.remove(path.toString());
    byte[] beginning = read(file, first);
    if (beginning.length < HEAD) {
      return first;
    }
    String header = header(beginning);
    long head = Chunk.extendHash(Chunk.FIRST_HASH, beginning, 0, HEAD);
    Long skipped = skippedOfHead.get(head);
    if (skipped == null) {
      skipped = search(file, first, header) - first;
      skippedOfHead.put(head, skipped);
    }
    if (skipped > 0 && header != null) {
      skippedHeaderOfFile.put(path.toString(), header);
    }
    return first + skipped;
  }

  /** A chunk as messages: after the W3C header that governs it, if that was passed over. */
  List<Message> messages(Chunk chunk) {
    Chunk.Label label = chunk.label();
    Message lines = Message.of(label.file(), chunk);
    String header = skippedHeaderOfFile.remove(label.file());
    return header == null
        ? List.of(lines)
        : List.of(
            Message.bare(label.file(), label.stream(), ("#Fields:" + header).getBytes(UTF_8)),
            lines);
  }

  private long search(RandomAccessFile file, long first, @Nullable String header)
      throws IOException {
    long start = first;
    long old = first;
    long recent = file.length();
    while (recent - old > BLOCK) {
      long middle = (old + recent) >>> 1;
      byte[] block = read(file, middle);
      if (isOld(block, header)) {
        old = middle;
        start = middle + firstLineLength(block);
      } else {
        recent = middle;
      }
    }
    return start;
  }

  /**
   * Lines are a little out of order, so all of its hits must be old. A block with none proves
   * nothing: it may be other output among recent hits, or lie below another W3C header.
   */
  private boolean isOld(byte[] block, @Nullable String header) throws IOException {
    LineReader line = lines(block);
    line.advance(); // The block starts within a line.
    boolean hasHit = false;
    while (line.advance()) {
      String governing = line.header() == null ? header : line.header();
      if (line.start() < line.end()
          && parser.parse(governing, line.bytes(), line.start(), line.end()) == null) {
        if (parser.fields().epochSecond() >= since) {
          return false;
        }
        hasHit = true;
      }
    }
    return hasHit;
  }

  private static int firstLineLength(byte[] block) {
    int end = 0;
    while (block[end] != '\n' && block[end] != '\r') {
      end++;
    }
    return end + 1;
  }

  private static @Nullable String header(byte[] block) throws IOException {
    LineReader line = lines(block);
    while (line.advance()) {
      // The reader notes each header that it passes.
    }
    return line.header();
  }

  private static LineReader lines(byte[] block) {
    return new LineReader(new ByteArrayInputStream(block));
  }

  private static byte[] read(RandomAccessFile file, long offset) throws IOException {
    byte[] block = new byte[BLOCK];
    file.seek(offset);
    return Arrays.copyOf(block, Math.max(0, file.read(block)));
  }

  private static <K, V> Map<K, V> bounded() {
    return CacheBuilder.newBuilder().maximumSize(MOST_LOGS).<K, V>build().asMap();
  }
}
