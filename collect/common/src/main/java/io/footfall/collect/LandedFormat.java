package io.footfall.collect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A landed file is a row of records, each a chunk with its own length and checksum. */
public final class LandedFormat {
  /** What a sink adds to the name of a file until it has closed it. */
  public static final String OPEN_SUFFIX = ".tmp";

  private static final byte[] MARKER = "#footfall landed 1\n".getBytes(UTF_8);
  private static final int HEADER = MARKER.length + 2 * Integer.BYTES;
  private static final int LARGEST_CONTENT = 2 * Chunk.LARGEST;

  /** A record that is wrong, rather than cut short. */
  public static final class DamageException extends IOException {
    DamageException() {
      super("a record is damaged");
    }
  }

  private LandedFormat() {}

  /** The name that a file has once it is closed. */
  public static String closedName(String name) {
    return name.endsWith(OPEN_SUFFIX)
        ? name.substring(0, name.length() - OPEN_SUFFIX.length())
        : name;
  }

  /** Whether bytes start as a landed file does. */
  public static boolean startsAt(byte[] bytes, int from, int to) {
    int length = MARKER.length - 1;
    return to - from >= length && Arrays.equals(bytes, from, from + length, MARKER, 0, length);
  }

  public static byte[] encode(Chunk chunk) throws IOException {
    ByteArrayOutputStream fields = new ByteArrayOutputStream(chunk.bytes().length + 256);
    DataOutputStream out = new DataOutputStream(fields);
    Chunk.Label label = chunk.label();
    out.writeUTF(label.stream());
    out.writeLong(label.offset());
    out.writeLong(label.hash());
    out.writeUTF(requireNonNullElse(label.site(), ""));
    out.writeUTF(requireNonNullElse(label.server(), ""));
    out.writeUTF(label.file());
    out.writeBoolean(label.hashAfterErased() != null);
    if (label.hashAfterErased() != null) {
      out.writeLong(label.hashAfterErased());
    }
    out.write(chunk.bytes());
    byte[] content = fields.toByteArray();
    return ByteBuffer.allocate(HEADER + content.length)
        .put(MARKER)
        .putInt(content.length)
        .putInt(checksum(content))
        .put(content)
        .array();
  }

  /** The next chunk, or null at the end. A record that is cut short was never acknowledged. */
  public static @Nullable Chunk read(InputStream in) throws IOException {
    byte[] header = in.readNBytes(HEADER);
    int compared = Math.min(header.length, MARKER.length);
    if (!Arrays.equals(header, 0, compared, MARKER, 0, compared)) {
      throw new DamageException();
    }
    if (header.length < HEADER) {
      return null;
    }
    ByteBuffer numbers = ByteBuffer.wrap(header).position(MARKER.length);
    int length = numbers.getInt();
    if (length <= 0 || length > LARGEST_CONTENT) {
      throw new DamageException();
    }
    byte[] content = new byte[length];
    if (in.readNBytes(content, 0, length) < length) {
      return null;
    }
    if (checksum(content) != numbers.getInt()) {
      throw new DamageException();
    }
    DataInputStream fields = new DataInputStream(new ByteArrayInputStream(content));
    return new Chunk(
        new Chunk.Label(
            fields.readUTF(),
            fields.readLong(),
            fields.readLong(),
            emptyToNull(fields.readUTF()),
            emptyToNull(fields.readUTF()),
            fields.readUTF(),
            fields.readBoolean() ? fields.readLong() : null),
        fields.readAllBytes());
  }

  private static @Nullable String emptyToNull(String text) {
    return text.isEmpty() ? null : text;
  }

  private static int checksum(byte[] content) {
    CRC32 sum = new CRC32();
    sum.update(content);
    return (int) sum.getValue();
  }
}
