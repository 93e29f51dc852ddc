package io.footfall;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import org.jspecify.annotations.Nullable;

/** A short digest of all that shapes a table. The table is rebuilt when its recipe changes. */
public final class Recipe {
  private Recipe() {}

  public static String of(@Nullable Object... ingredients) {
    StringBuilder text = new StringBuilder();
    for (Object ingredient : ingredients) {
      String part = ingredient == null ? "" : ingredient.toString();
      text.append(part.length()).append(':').append(part);
    }
    return Hashing.farmHashFingerprint64().hashString(text, UTF_8).toString();
  }
}
