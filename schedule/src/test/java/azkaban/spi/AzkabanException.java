package azkaban.spi;

/** Azkaban's loader needs this class, whose own artifact is not in Maven Central. */
public class AzkabanException extends RuntimeException {
  public AzkabanException(String message) {
    super(message);
  }

  public AzkabanException(String message, Throwable cause) {
    super(message, cause);
  }
}
