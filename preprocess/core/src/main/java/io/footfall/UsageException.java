package io.footfall;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A wrong argument or setting, which the user mends by typing something else. */
public final class UsageException extends FootfallException {
  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** For a file that the user named. */
  public static UsageException cannotRead(String what, IOException cause) {
    return new UsageException(sentence("read " + what, cause), cause);
  }
}
