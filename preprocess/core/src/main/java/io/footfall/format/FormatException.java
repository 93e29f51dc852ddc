package io.footfall.format;

/** A format cannot be used. The message continues a sentence that starts with the setting. */
public final class FormatException extends RuntimeException {
  FormatException(String complaint) {
    super(complaint);
  }
}
