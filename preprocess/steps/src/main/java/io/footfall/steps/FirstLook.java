package io.footfall.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.Printable;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.collect.LandedFormat;
import io.footfall.ledger.Ledger;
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
    LineParser parser = new LineParser(ledger.formats());
    Long head = null;
    long skipped = 0;
    String explanation = null;
    boolean recognised = false;
    while (lines.advance()) {
      if (lines.number() == 1 && LandedFormat.startsAt(lines.bytes(), lines.start(), lines.end())) {
        return new Landed();
      }
      if (Cleaner.isSkipped(lines.bytes(), lines.start(), lines.end())) {
        skipped += lines.ended() ? 1 : 0;
        continue;
      }
      if (head == null) {
        head = ledger.head(lines); // Not of a comment, since all W3C logs start alike.
      }
      RejectReason reason = parser.parse(lines);
      if (reason == null && (lines.ended() || !parser.fields().cutShort())) {
        return new AccessLog(head);
      }
      // A server's notices may come first, and say less than a line that nearly matches.
      boolean tellsMore = explanation == null || (!recognised && parser.recognised());
      if (reason != null && tellsMore && !mayStillGrow(lines, reason, parser)) {
        explanation = explain(lines, reason, parser);
        recognised = parser.recognised();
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

  /** Whether an unended line could be the start of a hit. */
  private static boolean mayStillGrow(LineReader line, RejectReason reason, LineParser parser) {
    return !line.ended()
        && switch (reason) {
          case TOO_LONG, YEAR_OUT_OF_RANGE, LINES_RUN_TOGETHER -> false;
          default ->
              parser.fields().cutShort()
                  || START_OF_HIT.matcher(text(line, line.start())).matches();
        };
  }

  private static String text(LineReader line, int from) {
    return new String(line.bytes(), from, line.end() - from, UTF_8);
  }

  private static String explain(LineReader line, RejectReason reason, LineParser parser) {
    String rest = text(line, parser.position());
    return "no line of it is in a known format (the nearest is %s, where line %d stops matching at column %d, %s, as %s: %s)"
        .formatted(
            parser.nearestFormat(),
            line.number(),
            parser.position() - line.start() + 1,
            rest.isEmpty() ? "its end" : "before '" + Printable.of(rest, 20) + "'",
            reason.explanation(),
            Printable.of(text(line, line.start()), 240));
  }
}
