package io.footfall.steps;

import io.footfall.collect.Chunk;
import io.footfall.line.LineReader;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Keeps landed chunks in a local file while they are put in order. So each landed file is read
 * once, from start to end, whatever its file system and whatever its sink does next.
 */
final class ChunkSpool implements Closeable {
  /**
   * A chunk in the spool.
   *
   * @param lines how many lines end in it
   * @param endsInLine whether it stops with a line that has no end and no further piece
   */
  record Entry(Chunk.Label label, long position, int length, long lines, boolean endsInLine) {
    long offset() {
      return label.offset();
    }

    long end() {
      return label.offset() + length;
    }

    long allLines() {
      return lines + (endsInLine ? 1 : 0);
    }
  }

  private final FileChannel file;

  ChunkSpool(Path scratch) throws IOException {
    file = openScratchFile(scratch);
  }

  static FileChannel openScratchFile(Path scratch) throws IOException {
    return FileChannel.open(
        Files.createTempFile(scratch, "read-", ""),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }

  Entry add(Chunk chunk) throws IOException {
    byte[] bytes = chunk.bytes();
    long position = file.position();
    ByteBuffer unwritten = ByteBuffer.wrap(bytes);
    while (unwritten.hasRemaining()) {
      file.write(unwritten);
    }
    return new Entry(
        chunk.label(),
        position,
        bytes.length,
        endedLines(bytes, bytes.length),
        bytes.length < Chunk.LARGEST && Chunk.endedLength(bytes, bytes.length) < bytes.length);
  }

  /** Safe for many threads. */
  byte[] read(Entry entry) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(entry.length());
    while (bytes.hasRemaining()) {
      if (file.read(bytes, entry.position() + bytes.position()) < 0) {
        throw new EOFException("a temporary file was cut short");
      }
    }
    return bytes.array();
  }

  /** How many lines end in the first {@code length} bytes. */
  static long endedLines(byte[] bytes, int length) throws IOException {
    int ended = Chunk.endedLength(bytes, length);
    LineReader lines = new LineReader(new ByteArrayInputStream(bytes, 0, ended), ended + 1);
    long count = 0;
    while (lines.advance()) {
      count++;
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
