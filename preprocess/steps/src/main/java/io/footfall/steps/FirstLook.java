package io.footfall.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.Printable;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.collect.LandedFormat;
import io.footfall.ledger.Ledger;
import io.footfall.ledger.WholeHit;
import io.footfall.line.LineParser;
import io.footfall.line.LineReader;
import io.footfall.line.RejectReason;
import java.io.IOException;
import java.util.regex.Pattern;

/** What the start of a file shows: whether it is an access log at all. */
sealed interface FirstLook {
  Pattern START_OF_HIT =
      Pattern.compile("(?=\\S*[\\d.:])[\\w.:-]++( \\S+)?( -( \\S+( \\[[^]]*)?)?)?");

  /** It has a hit. {@code head} is its key in the ledger. */
  record AccessLog(long head) implements FirstLook {}

  /** An agent wrote it, and it holds parts of logs. */
  record Landed() implements FirstLook {}

  /**
   * It has no hit.
   *
   * @param isEmpty whether it has only blank lines or half a line, as a log may after rotation
   */
  record PassedOver(boolean isEmpty, String explanation, LineAccount account)
      implements FirstLook {}

  static FirstLook at(LineReader lines, Ledger ledger) throws IOException {
    LineParser parser = new LineParser();
    long head = 0;
    long skipped = 0;
    String explanation = null;
    while (lines.advance()) {
      if (lines.number() == 1) {
        if (LandedFormat.startsAt(lines.bytes(), lines.start(), lines.end())) {
          return new Landed();
        }
        head = ledger.head(lines);
      }
      if (Cleaner.isSkipped(lines.bytes(), lines.start(), lines.end())) {
        skipped += lines.ended() ? 1 : 0;
        continue;
      }
      RejectReason reason = parser.parse(lines.bytes(), lines.start(), lines.end());
      if (reason == null && (lines.ended() || WholeHit.time(lines).isPresent())) {
        return new AccessLog(head);
      }
      if (reason != null && explanation == null && !mayStillGrow(lines, reason)) {
        explanation = explain(lines, reason, parser.position() - lines.start() + 1);
      }
    }
    if (explanation != null) {
      return new PassedOver(false, explanation, LineAccount.NONE);
    }
    return new PassedOver(
        true,
        lines.number() == 0 ? "it is empty" : "it has no whole log line",
        new LineAccount(0, 0, skipped, 0, lines.number() - skipped));
  }

  /** Whether an unended line could be the start of a hit: it breaks off in or after its time. */
  private static boolean mayStillGrow(LineReader line, RejectReason reason) {
    if (line.ended()) {
      return false;
    }
    return switch (reason) {
      case BAD_REQUEST, BAD_STATUS, BAD_BYTES -> true;
      case BAD_CLIENT, BAD_TIME -> START_OF_HIT.matcher(text(line)).matches();
      case TOO_LONG, YEAR_OUT_OF_RANGE, LINES_RUN_TOGETHER -> false;
    };
  }

  private static String text(LineReader line) {
    return new String(line.bytes(), line.start(), line.end() - line.start(), UTF_8);
  }

  private static String explain(LineReader line, RejectReason reason, int column) {
    return "no line of it is in the common or combined format (line %d stops matching at column %d, as %s: %s)"
        .formatted(line.number(), column, reason.explanation(), Printable.of(text(line), 160));
  }
}
