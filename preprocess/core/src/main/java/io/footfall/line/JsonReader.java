package io.footfall.line;

import io.footfall.format.Escaping;
import io.footfall.format.KeyMapping;
import io.footfall.format.Meaning;
import io.footfall.format.Slot;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Finds the mapped keys of a JSON line in one pass, and leaves their values where they lie. It
 * allows what nginx writes and JSON libraries refuse: {@code \x22}, raw bytes and empty values.
 */
final class JsonReader implements FormatReader {
  private static final Literal NULL = new Literal("null");
  private static final Literal REDACTED = new Literal("REDACTED");
  private static final Literal CADDY_LOGGER = new Literal("http.");
  private static final Literal CADDY_ACCESS_LOGGER = new Literal("http.log.access");

  private final String name;
  private final JsonKeys keys = new JsonKeys();
  private final LoggedLine fields;
  private final FoundFields found;
  private final TimeParts time;

  private byte[] line = new byte[0];
  private int position;
  private int end;
  private int misfit;

  JsonReader(KeyMapping mapping, ZoneId localZone, LoggedLine fields, FoundFields found) {
    this.name = mapping.name();
    this.fields = fields;
    this.found = found;
    this.time = new TimeParts(localZone);
    String cookie = found.cookieName();
    if (cookie != null) {
      keys.add("cookie_" + cookie, new Slot(Meaning.COOKIE, cookie, 0));
    }
    mapping.slots().forEach(slot -> keys.add(slot.name(), slot));
  }

  @Override
  public @Nullable RejectReason read(byte[] bytes, int from, int to) {
    line = bytes;
    position = from;
    end = to;
    misfit = to;
    found.start(line, Escaping.JSON);
    boolean whole = readObject(keys);
    fields.cutShort = !whole && position >= end;
    position = Math.min(position, end);
    if (!whole || position < end) {
      return RejectReason.BAD_JSON;
    }
    position = Math.min(misfit, end - 1);
    RejectReason reason = found.finish(epochSecond());
    return reason == null && isCaddysOtherLog() ? RejectReason.BAD_REQUEST : reason;
  }

  @Override
  public int position() {
    return position;
  }

  @Override
  public boolean recognised() {
    return true;
  }

  @Override
  public String name() {
    return name;
  }

  private long epochSecond() {
    if (!found.has(Meaning.TIME)) {
      return LogTime.INVALID;
    }
    Span text = found.span(Meaning.TIME);
    int bracket = line[text.from] == '[' && line[text.to - 1] == ']' ? 1 : 0; // Apache's %t
    time.clear();
    boolean fits = time.read(Meaning.TIME, line, text.from + bracket, text.to - bracket);
    long epochSecond =
        fits && time.position() == text.to - bracket ? time.epochSecond() : LogTime.INVALID;
    position = LogTime.isValid(epochSecond) ? position : text.from;
    return epochSecond;
  }

  /** Caddy's error and debug lines repeat a request that its access log has too. */
  private boolean isCaddysOtherLog() {
    Span logger = found.span(Meaning.LOGGER);
    return found.has(Meaning.LOGGER)
        && CADDY_LOGGER.isAt(line, logger.from, logger.to)
        && !CADDY_ACCESS_LOGGER.isAt(line, logger.from, logger.to);
  }

  /** Recurs only as deep as the mapping goes. */
  private boolean readObject(JsonKeys wanted) {
    if (!skip('{')) {
      return false;
    }
    if (skip('}')) {
      return true;
    }
    do {
      if (!skip('"')) {
        return false;
      }
      int close = Unescaper.findQuote(line, position, end);
      JsonKeys key = wanted.member(line, position, close);
      position = close + 1;
      if (!skip(':') || !readValue(key)) {
        return false;
      }
    } while (skip(','));
    return skip('}');
  }

  private boolean readValue(@Nullable JsonKeys key) {
    skipBlanks();
    if (position >= end) {
      return false;
    }
    Slot slot = key == null ? null : key.slot();
    if (line[position] == '{') {
      if (slot != null && slot.meaning() == Meaning.HEADERS) {
        found.put(slot, position, position);
      }
      return (key != null && key.hasMembers()) ? readObject(key) : skipNested(null);
    }
    if (line[position] == '[') {
      return skipNested(slot);
    }
    if (line[position] == '"') {
      int from = position + 1;
      position = Unescaper.findQuote(line, from, end) + 1;
      put(slot, from, position - 1);
    } else {
      int from = position;
      while (position < end && !endsWord(line[position])) {
        position++;
      }
      put(slot, from, NULL.is(line, from, position) ? from : position);
    }
    return true;
  }

  /**
   * Passes an array or object. Of a header that was sent several times the last is taken, since in
   * X-Forwarded-For that is the proxy's own.
   */
  private boolean skipNested(@Nullable Slot slot) {
    int depth = 0;
    int from = 0;
    int to = -1;
    do {
      byte next = line[position++];
      if (next == '"') {
        from = position;
        to = Unescaper.findQuote(line, from, end);
        position = to + 1;
      } else if (next == '{' || next == '[') {
        depth++;
      } else if (next == '}' || next == ']') {
        depth--;
      }
    } while (depth > 0 && position < end);
    if (to >= 0) {
      put(slot, from, to);
    }
    return depth == 0;
  }

  private void put(@Nullable Slot slot, int from, int to) {
    if (slot != null && !REDACTED.is(line, from, to) && !found.put(slot, from, to)) {
      misfit = Math.min(misfit, from);
    }
  }

  private boolean skip(char wanted) {
    skipBlanks();
    boolean there = position < end && line[position] == wanted;
    position += there ? 1 : 0;
    return there;
  }

  private void skipBlanks() {
    while (position < end && (line[position] == ' ' || line[position] == '\t')) {
      position++;
    }
  }

  private static boolean endsWord(byte next) {
    return next == ',' || next == '}' || next == ' ' || next == '"' || next == '{';
  }
}
