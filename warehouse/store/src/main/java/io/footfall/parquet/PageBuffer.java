package io.footfall.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A page under construction, little-endian as Parquet is. It grows, and is reused. */
final class PageBuffer {
  private ByteBuffer buffer = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

  /** The buffer to write to, with room for that many more bytes. */
  ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      int capacity = Math.max(buffer.position() + bytes, buffer.capacity() * 2);
      buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
    }
    return buffer;
  }

  byte[] bytes() {
    return buffer.array();
  }

  int length() {
    return buffer.position();
  }

  void clear() {
    buffer.clear();
  }
}
