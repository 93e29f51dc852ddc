package io.footfall.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.format.Slot;
import org.jspecify.annotations.Nullable;

/** The wanted keys of one JSON object, looked up by their bytes. Each may have keys of its own. */
final class JsonKeys {
  private static final int BUCKETS = 256;
  private static final int MOST_DOTS = 8;

  private final Literal name;
  private final @Nullable JsonKeys sameBucket;
  private @Nullable JsonKeys @Nullable [] members;
  private @Nullable Slot slot;

  JsonKeys() {
    this("", null);
  }

  private JsonKeys(String name, @Nullable JsonKeys sameBucket) {
    this.name = new Literal(name);
    this.sameBucket = sameBucket;
  }

  /** A dot may lead into an object or be part of a key, so each reading is added. */
  void add(String path, Slot meant) {
    add(path, meant, MOST_DOTS);
  }

  @Nullable Slot slot() {
    return slot;
  }

  boolean hasMembers() {
    return members != null;
  }

  @Nullable JsonKeys member(byte[] line, int from, int to) {
    JsonKeys member = members == null ? null : members[bucket(line, from, to)];
    while (member != null && !member.name.is(line, from, to)) {
      member = member.sameBucket;
    }
    return member;
  }

  private void add(String path, Slot meant, int dots) {
    memberNamed(path).slot = meant;
    int left = dots;
    for (int dot = path.indexOf('.'); dot >= 0 && left-- > 0; dot = path.indexOf('.', dot + 1)) {
      memberNamed(path.substring(0, dot)).add(path.substring(dot + 1), meant, left);
    }
  }

  private JsonKeys memberNamed(String key) {
    byte[] bytes = key.getBytes(UTF_8);
    JsonKeys member = member(bytes, 0, bytes.length);
    if (member == null) {
      if (members == null) {
        members = new JsonKeys[BUCKETS];
      }
      int bucket = bucket(bytes, 0, bytes.length);
      member = new JsonKeys(key, members[bucket]);
      members[bucket] = member;
    }
    return member;
  }

  private static int bucket(byte[] key, int from, int to) {
    return from == to ? 0 : ((to - from) * 37 + key[from] * 11 + key[to - 1]) & (BUCKETS - 1);
  }
}
