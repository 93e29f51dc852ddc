package io.footfall.ledger;

import io.footfall.clean.Cleaner;
import io.footfall.line.LineParser;
import io.footfall.line.LineReader;
import java.util.OptionalLong;

/** The test that a last line with no line end must pass, since its writer may not be done. */
public final class WholeHit {
  private WholeHit() {}

  /** The time of the line if it is a hit with no field cut short. */
  public static OptionalLong time(LineReader line) {
    LineParser parser = new LineParser();
    boolean whole =
        !Cleaner.isSkipped(line.bytes(), line.start(), line.end())
            && parser.parse(line.bytes(), line.start(), line.end()) == null
            && !parser.fields().cutShort();
    return whole ? OptionalLong.of(parser.fields().epochSecond()) : OptionalLong.empty();
  }
}
