package io.footfall.steps;

import io.footfall.line.LineReader;
import java.io.Closeable;
import java.io.IOException;

/** A log that can be read from the same line several times. */
interface LogPasses extends Closeable {
  /** Starts a pass after which another can follow. */
  LineReader look() throws IOException;

  LineReader readForTheLastTime() throws IOException;
}
