package io.footfall;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Files that are packed into the program beside a class. */
public final class Bundled {
  private Bundled() {}

  public static byte[] bytes(Class<?> neighbour, String name) {
    try {
      return Resources.toByteArray(Resources.getResource(neighbour, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String text(Class<?> neighbour, String name) {
    return new String(bytes(neighbour, name), UTF_8);
  }
}
