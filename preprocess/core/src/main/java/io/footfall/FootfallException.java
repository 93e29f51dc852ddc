package io.footfall;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A failure whose message is a sentence for the user: the refused action, the cause, the cure. */
public class FootfallException extends RuntimeException {
  public FootfallException(String message) {
    super(message);
  }

  public FootfallException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public static FootfallException cannot(String action, IOException cause) {
    return new FootfallException(sentence(action, cause), cause);
  }

  /** Words a file-system failure, as in {@code Cannot read a.log: there is no such file}. */
  public static String sentence(String action, IOException cause) {
    return "Cannot " + action + ": " + explain(cause) + ".";
  }

  private static String explain(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "there is no such file; check the path";
    }
    if (cause instanceof AccessDeniedException denied) {
      return "permission is denied for " + denied.getFile() + "; run as a user who has it";
    }
    if (cause instanceof FileAlreadyExistsException existing) {
      return "the file " + existing.getFile() + " is in the way; choose another path";
    }
    if (cause instanceof CharacterCodingException) {
      return "it is not UTF-8 text; save it as UTF-8";
    }
    return requireNonNullElse(cause.getMessage(), cause.toString());
  }
}
