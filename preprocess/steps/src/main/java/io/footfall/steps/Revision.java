package io.footfall.steps;

import io.footfall.clean.LineAccount;
import java.io.IOException;

/** A change to the stored hits and rejects that reads no log, such as an undo. */
public interface Revision {
  LineAccount apply(Assignment assignment, Engine engine) throws IOException;
}
