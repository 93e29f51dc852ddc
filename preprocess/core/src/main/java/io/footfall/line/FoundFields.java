package io.footfall.line;

import io.footfall.batch.Bytes;
import io.footfall.format.Escaping;
import io.footfall.format.Meaning;
import io.footfall.format.Slot;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the fields of a line as a reader finds them, and makes a hit of the best of each. */
@SuppressWarnings("EnumOrdinal") // an EnumMap would have to be emptied for each line
final class FoundFields {
  private static final int MEANINGS = Meaning.values().length;
  private static final Literal IDENTITY = new Literal("- ");
  private static final Literal NO_RESPONSE = new Literal("-1");

  private final LoggedLine fields;
  private final @Nullable String cookieName;
  private final Captures captures;
  private final Span[] spans = new Span[MEANINGS];
  private final int[] ranks = new int[MEANINGS];

  private byte[] line = new byte[0];
  private Escaping escaping = Escaping.NONE;
  private long logged;
  private long filled;
  private long status;
  private long bytes;
  private long nanoseconds;
  private int durationRank;

  FoundFields(LoggedLine fields, @Nullable String cookieName, List<String> haproxyCaptures) {
    this.fields = fields;
    this.cookieName = cookieName;
    this.captures = new Captures(haproxyCaptures);
    Arrays.setAll(spans, unused -> new Span());
  }

  @Nullable String cookieName() {
    return cookieName;
  }

  void start(byte[] line, Escaping escaping) {
    this.line = line;
    this.escaping = escaping;
    logged = 0;
    filled = 0;
    bytes = 0;
    nanoseconds = Digits.NONE;
    durationRank = Integer.MAX_VALUE;
  }

  /** Takes a field, unless the text cannot be one of its kind. */
  boolean put(Slot slot, int from, int to) {
    Meaning meaning = slot.meaning();
    if (meaning == Meaning.IGNORED || meaning == Meaning.IGNORED_LIST) {
      return true;
    }
    logged |= bit(meaning);
    if (Span.isAbsent(line, from, to)) {
      return true;
    }
    if (meaning.isDuration()) {
      return putDuration(slot, from, to);
    }
    if (has(meaning) && ranks[meaning.ordinal()] <= slot.rank()) {
      return true;
    }
    boolean fits =
        switch (meaning) {
          case NUMBER -> Digits.end(line, afterSign(from), to) == to;
          case STATUS -> (status = status(from, to)) != Digits.NONE;
          case BYTES -> (bytes = Digits.whole(line, afterPlus(from), to)) != Digits.NONE;
          case CLIENT -> isWord(ForwardedChain.lastEntry(line, from, to), to);
          case HOST -> escaping == Escaping.JSON || isWord(from, to);
          // An identity in the user's place shows a line with one more field in front.
          case USER -> !IDENTITY.isAt(line, from, to);
          case CAPTURES -> captures.split(line, from, to, this);
          default -> true;
        };
    if (fits && meaning != Meaning.NUMBER && !isOtherCookie(slot)) {
      filled |= bit(meaning);
      ranks[meaning.ordinal()] = slot.rank();
      spans[meaning.ordinal()].set(from, to);
    }
    return fits;
  }

  boolean has(Meaning meaning) {
    return (filled & bit(meaning)) != 0;
  }

  /** Where a field lies that the line {@link #has}. */
  Span span(Meaning meaning) {
    return spans[meaning.ordinal()];
  }

  /** Fills in the hit, or tells what it lacks. */
  @Nullable RejectReason finish(long epochSecond) {
    if (!LogTime.isValid(epochSecond)) {
      return LogTime.reason(epochSecond);
    }
    if (!takeClient()) {
      return RejectReason.BAD_CLIENT;
    }
    if (!has(Meaning.STATUS) || status == Digits.NONE) {
      return RejectReason.BAD_STATUS;
    }
    copy(Meaning.HOST, fields.host);
    if (!takeRequest()) {
      return RejectReason.BAD_REQUEST;
    }
    copy(Meaning.USER, fields.user);
    copy(Meaning.REFERRER, fields.referrer);
    copy(Meaning.AGENT, fields.agent);
    copy(Meaning.COOKIES, fields.cookies);
    copy(Meaning.COOKIE, fields.cookie);
    fields.line = line;
    fields.escaping = escaping;
    fields.plain.clear();
    fields.epochSecond = epochSecond;
    fields.status = (int) status;
    fields.bytes = Math.max(0, bytes);
    fields.nanoseconds = nanoseconds;
    fields.agentLogged = (logged & (bit(Meaning.AGENT) | bit(Meaning.HEADERS))) != 0;
    return null;
  }

  /** A chain may stand in the client's place. Its last entry is then the peer. */
  private boolean takeClient() {
    Meaning source = has(Meaning.CLIENT) ? Meaning.CLIENT : Meaning.FORWARDED_FOR;
    if (!has(source)) {
      return false;
    }
    Span client = span(source);
    fields.address.set(ForwardedChain.lastEntry(line, client.from, client.to), client.to);
    if (fields.address.from > client.from) {
      fields.forwardedFor.set(client.from, client.to);
    } else {
      copy(Meaning.FORWARDED_FOR, fields.forwardedFor);
    }
    return !fields.address.isAbsent(line) && isWord(fields.address.from, fields.address.to);
  }

  private boolean takeRequest() {
    Meaning whole = has(Meaning.ABSOLUTE_REQUEST) ? Meaning.ABSOLUTE_REQUEST : Meaning.REQUEST;
    Span request = span(whole);
    boolean onlyTarget = has(whole) && line[request.from] == '/' && has(Meaning.METHOD);
    if (has(whole) && !onlyTarget) {
      RequestLine.split(line, request.from, request.to, fields);
      if (whole == Meaning.REQUEST) {
        return true;
      }
    } else {
      copy(Meaning.METHOD, fields.method);
      copy(Meaning.PROTOCOL, fields.protocol);
      copy(onlyTarget ? whole : Meaning.TARGET, fields.path);
      RequestLine.splitTarget(line, fields.path.from, fields.path.to, fields);
      if (fields.query.isAbsent(line) && has(Meaning.QUERY)) {
        Span query = span(Meaning.QUERY);
        fields.query.set(line[query.from] == '?' ? query.from + 1 : query.from, query.to);
      }
    }
    if (!has(Meaning.HOST)) {
      fields.host.set(fields.authority.from, fields.authority.to);
    }
    return (logged & (bit(Meaning.REQUEST) | bit(Meaning.ABSOLUTE_REQUEST) | bit(Meaning.TARGET)))
        != 0;
  }

  private boolean putDuration(Slot slot, int from, int to) {
    boolean phase = slot.meaning() == Meaning.PHASE_SECONDS;
    if (NO_RESPONSE.is(line, from, to)) {
      if (phase) {
        nanoseconds = Digits.NONE;
        durationRank = Integer.MIN_VALUE;
      }
      return true;
    }
    long unit =
        switch (slot.meaning()) {
          case NANOSECONDS -> 1;
          case MICROSECONDS -> 1000;
          case MILLISECONDS -> Digits.MILLISECOND;
          case TIME_TAKEN -> Digits.end(line, from, to) == to ? Digits.MILLISECOND : Digits.SECOND;
          default -> Digits.SECOND;
        };
    long value = Digits.nanoseconds(line, afterPlus(from), to, unit);
    if (value != Digits.NONE && slot.rank() <= durationRank) {
      nanoseconds = phase ? Math.max(0, nanoseconds) + value : value;
      durationRank = slot.rank();
    }
    return value != Digits.NONE;
  }

  /** For a request that got no answer, HAProxy logs -1 and Caddy 0. */
  private long status(int from, int to) {
    if (to - from == 3) {
      return Digits.whole(line, from, to);
    }
    boolean unanswered =
        escaping == Escaping.HASH
            ? NO_RESPONSE.is(line, from, to)
            : escaping == Escaping.JSON && to - from == 1 && line[from] == '0';
    return unanswered ? 0 : Digits.NONE;
  }

  private boolean isOtherCookie(Slot slot) {
    return slot.meaning() == Meaning.COOKIE && !slot.name().equalsIgnoreCase(cookieName);
  }

  private boolean isWord(int from, int to) {
    return Bytes.find(line, from, to, ' ') == to;
  }

  /** HAProxy puts a plus before what it logged ahead of the end of the response. */
  private int afterPlus(int at) {
    return line[at] == '+' ? at + 1 : at;
  }

  private int afterSign(int at) {
    return line[at] == '-' ? at + 1 : afterPlus(at);
  }

  private void copy(Meaning meaning, Span target) {
    if (has(meaning)) {
      target.set(span(meaning).from, span(meaning).to);
    } else {
      target.clear();
    }
  }

  private static long bit(Meaning meaning) {
    return 1L << meaning.ordinal();
  }
}
