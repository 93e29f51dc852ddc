package io.footfall;

import org.jspecify.annotations.Nullable;

/** A wrong argument or setting, which the user mends by typing something else. */
public final class UsageException extends FootfallException {
  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
