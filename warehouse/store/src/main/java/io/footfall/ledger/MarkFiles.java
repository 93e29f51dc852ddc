package io.footfall.ledger;

import com.google.common.io.ByteStreams;
import io.footfall.ledger.Source.MarkRange;
import io.footfall.store.Transaction;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Stores line marks, in one file for each commit. */
final class MarkFiles {
  private final Transaction transaction;
  private long written;

  MarkFiles(Transaction transaction) {
    this.transaction = transaction;
  }

  synchronized MarkRange append(byte[] marks, int length) throws IOException {
    Path file = transaction.marksOf(transaction.number());
    try (OutputStream out =
        Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      out.write(marks, 0, length);
    }
    written += length;
    return new MarkRange(transaction.number(), written - length, length);
  }

  ByteBuffer read(MarkRange range) throws IOException {
    byte[] marks = new byte[range.length()];
    try (InputStream in = Files.newInputStream(transaction.marksOf(range.commit()))) {
      in.skipNBytes(range.offset());
      ByteStreams.readFully(in, marks);
    }
    return ByteBuffer.wrap(marks);
  }
}
