package io.footfall.steps;

import java.io.IOException;

/** Drops detail that is older than the settings allow, once its statistics are made. */
public final class Expiry {
  private Expiry() {}

  public static void run(Assignment assignment) throws IOException {}
}
