package io.footfall.ledger;

import io.footfall.clean.Cleaner;
import io.footfall.line.LineParser;
import io.footfall.line.LineReader;
import io.footfall.settings.FormatSettings;
import java.util.OptionalLong;

/**
 * The test that a last line with no line end must pass, since its writer may not be done. Safe for
 * many threads.
 */
public final class WholeHit {
  private final LineParser parser;

  WholeHit(FormatSettings formats) {
    this.parser = new LineParser(formats);
  }

  /** The time of the line if it is a hit with no field cut short. */
  public synchronized OptionalLong timeOf(LineReader line) {
    boolean whole =
        !Cleaner.isSkipped(line.bytes(), line.start(), line.end())
            && parser.parse(line) == null
            && !parser.fields().cutShort();
    return whole ? OptionalLong.of(parser.fields().epochSecond()) : OptionalLong.empty();
  }
}
