package io.footfall.line;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.footfall.batch.Bytes;
import io.footfall.format.Escaping;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a line of the common or combined format, with or without a virtual host in front and
 * further fields behind. No template could hold all the variants that are in use.
 */
final class CombinedReader implements FormatReader {
  private static final Pattern SECOND_LINE =
      Pattern.compile(" \\[\\d\\d/\\w{3}/\\d{4}(?::\\d\\d){3} [+-]\\d{4}] \"");

  /** What stands for the user when a second line starts inside the time of the first. */
  private static final Pattern CUT_TIME = Pattern.compile("[^ ]+ \\[[^\\]]+ - [^ ]+");

  private static final Literal AFTER_REAL_ADDRESS = new Literal("] - ");
  private static final Literal DASH_AND_QUOTE = new Literal("- \"");
  private static final int LONGEST_SIZE = 15;

  private final LoggedLine fields;
  private final LogTime time = new LogTime();
  private final Span quoted = new Span();

  private byte[] line = new byte[0];
  private int position;
  private int end;
  private boolean strayQuote;
  private boolean recognised;

  CombinedReader(LoggedLine fields) {
    this.fields = fields;
  }

  @Override
  public @Nullable RejectReason read(byte[] bytes, int from, int to) {
    line = bytes;
    position = from;
    end = to;
    strayQuote = false;
    recognised = false;
    fields.cutShort = false;
    fields.forwardedFor.clear();
    if (!readClient()) {
      return RejectReason.BAD_CLIENT;
    }
    recognised = position < end && line[position] == '[';
    long epochSecond = readTime();
    if (!LogTime.isValid(epochSecond)) {
      fields.cutShort = find(position, ']') == end;
      return LogTime.reason(epochSecond);
    }
    fields.epochSecond = epochSecond;
    int request = position;
    if (!readRequest()) {
      fields.cutShort = position == end;
      return RejectReason.BAD_REQUEST;
    }
    if (!readStatus()) {
      fields.cutShort = position == end;
      return RejectReason.BAD_STATUS;
    }
    if (!readSize()) {
      return RejectReason.BAD_BYTES;
    }
    readHeaders();
    fields.line = bytes;
    fields.escaping = Escaping.BACKSLASH;
    fields.plain.set(from, Bytes.isPlain(bytes, from, to) ? to : from);
    fields.cookie.clear();
    return holdsCutTime(fields.user)
            || ((strayQuote || fields.cookies.from < end) && holdsSecondLine(request))
        ? RejectReason.LINES_RUN_TOGETHER
        : null;
  }

  @Override
  public int position() {
    return position;
  }

  @Override
  public boolean recognised() {
    return recognised;
  }

  @Override
  public String name() {
    return "common or combined";
  }

  /** Reads {@code [host] client identity user}, where either of the first may be a chain. */
  private boolean readClient() {
    skipBlanks();
    int open = findTime();
    fields.host.clear();
    int first = position;
    readAddresses();
    int identityEnd = wordEnd(position);
    boolean wordToSpare = !isDash(position) && isDash(identityEnd + 1) && identityEnd + 3 < open;
    if (wordToSpare || (identityEnd < open && line[identityEnd - 1] == ',')) {
      if (!takeLeadingField(first, fields.address.to)) {
        return false;
      }
      readAddresses();
      identityEnd = wordEnd(position);
    }
    int user = identityEnd + 1;
    // Only a user name can hold spaces. Anything else is a prefix that would be taken for a client.
    if (user >= open || fields.address.isAbsent(line) || isPrefixed(user, open)) {
      return false;
    }
    fields.user.set(user, open == end ? wordEnd(user) : open - 1);
    position = Math.min(end, fields.user.to + 1);
    if (fields.user.to == user + 2 && line[user] == '"' && line[user + 1] == '"') {
      fields.user.clear(); // Apache's empty user name
    } else if (line[user] == '[') {
      takeRealAddress(user);
    }
    return true;
  }

  /** What precedes the client is a host or X-Forwarded-For, perhaps in quotes. */
  private boolean takeLeadingField(int from, int to) {
    int quote = to - from > 1 && line[from] == '"' && line[to - 1] == '"' ? 1 : 0;
    quoted.set(from + quote, to - quote);
    if (fields.address.from > from || (quote == 1 && ForwardedChain.isOne(line, quoted))) {
      fields.forwardedFor.set(quoted.from, quoted.to);
      return true;
    }
    fields.host.set(quoted.from, quoted.to);
    return isHost(quoted);
  }

  /** Older versions of ingress-nginx log {@code peer - [client] - user}. */
  private void takeRealAddress(int open) {
    int close = AFTER_REAL_ADDRESS.find(line, open, fields.user.to);
    quoted.set(open + 1, close);
    if (close < fields.user.to && ForwardedChain.isOne(line, quoted)) {
      fields.forwardedFor.set(quoted.from, quoted.to);
      fields.user.from = close + AFTER_REAL_ADDRESS.length();
    }
  }

  /** Rules out what other tools put in front of a line: a time stamp or a {@code label:}. */
  private boolean isHost(Span word) {
    int colon = Bytes.find(line, word.from, word.to, ':');
    return colon == word.to
        || line[word.from] == '['
        || (colon + 1 < word.to && Bytes.find(line, colon + 1, word.to, ':') == word.to);
  }

  private boolean isPrefixed(int user, int open) {
    return open < end && !isDash(position) && wordEnd(user) != open - 1;
  }

  /** The position of the bracket that opens the time, or the end. */
  private int findTime() {
    int first = end;
    for (int at = find(position, '['); at < end; at = find(at + 1, '[')) {
      if (at > position && line[at - 1] == ' ') {
        if (at + LogTime.LENGTH + 1 < end && line[at + LogTime.LENGTH + 1] == ']') {
          return at;
        }
        first = Math.min(first, at);
      }
    }
    return first;
  }

  private void readAddresses() {
    int first = position;
    int last = first;
    int stop = wordEnd(last);
    while (stop < end && stop > last && line[stop - 1] == ',') {
      last = stop + 1;
      stop = wordEnd(last);
    }
    for (int comma = Bytes.find(line, last, stop, ','); comma < stop; ) {
      last = comma + 1;
      comma = Bytes.find(line, last, stop, ',');
    }
    fields.address.set(last, stop);
    if (last > first) {
      fields.forwardedFor.set(first, stop);
    }
    position = Math.min(end, stop + 1);
  }

  private long readTime() {
    int close = position + LogTime.LENGTH + 1;
    if (close >= end || line[position] != '[' || line[close] != ']') {
      return LogTime.INVALID;
    }
    long epochSecond = time.parse(line, position + 1);
    if (LogTime.isValid(epochSecond)) {
      position = close + 1;
    }
    return epochSecond;
  }

  private boolean readRequest() {
    if (!readQuoted(quoted) || fields.cutShort) {
      return false;
    }
    RequestLine.split(line, quoted.from, quoted.to, fields);
    return true;
  }

  private boolean readStatus() {
    skipBlanks();
    int from = position;
    long status = readNumber();
    fields.status = (int) status;
    return status >= 0 && position - from == 3;
  }

  private boolean readSize() {
    skipBlanks();
    if (position == end || isDash(position)) {
      fields.cutShort = position == end;
      position = Math.min(end, position + 1);
      fields.bytes = 0;
    } else {
      fields.bytes = readNumber();
    }
    return fields.bytes >= 0;
  }

  /** Reads a word of digits; returns -1, without moving, if the word is anything else. */
  private long readNumber() {
    long value = 0;
    int at = position;
    for (; at < end && line[at] >= '0' && line[at] <= '9'; at++) {
      value = value * 10 + line[at] - '0';
    }
    if (at == position || at - position > LONGEST_SIZE || (at < end && !isBlank(line[at]))) {
      return -1;
    }
    position = at;
    return value;
  }

  private void readHeaders() {
    fields.agent.clear();
    fields.referrer.clear();
    boolean referrerLogged = readQuoted(fields.referrer) || skipUnquotedDash();
    // An agent that is cut off before its first letter is unknown, and not empty like a bot's.
    fields.agentLogged = referrerLogged && readQuoted(fields.agent) && fields.agent.from < end;
    fields.cutShort |= referrerLogged && !fields.agentLogged && position == end;
    fields.cookies.set(position, end);
    fields.nanoseconds = Digits.NONE;
    if (position < end) {
      TrailingFields.read(line, position, end, fields);
    }
    if (fields.agentLogged && readQuoted(quoted) && ForwardedChain.isOne(line, quoted)) {
      fields.forwardedFor.set(quoted.from, quoted.to);
    }
    // The other fields are read only to learn whether the line stops inside one.
    while (position < end) {
      if (!readQuoted(quoted)) {
        position = wordEnd(position);
      }
    }
  }

  /** Traefik 1 puts no quotes around the dash of a missing referrer. */
  private boolean skipUnquotedDash() {
    boolean there = DASH_AND_QUOTE.isAt(line, position, end);
    position += there ? 1 : 0;
    return there;
  }

  /** Reads a quoted field, which ends at an unescaped quote that a blank or the end follows. */
  private boolean readQuoted(Span field) {
    skipBlanks();
    if (position == end || line[position] != '"') {
      return false;
    }
    int from = position + 1;
    int close = find(from, '"');
    while (close < end && !closesField(from, close)) {
      close = find(close + 1, '"');
    }
    field.set(from, close);
    fields.cutShort |= close == end;
    position = Math.min(end, close + 1);
    return true;
  }

  private boolean closesField(int from, int quote) {
    if (Unescaper.isEscaped(line, from, quote)) {
      return false;
    }
    boolean closes = quote + 1 == end || isBlank(line[quote + 1]);
    strayQuote |= !closes;
    return closes;
  }

  private boolean holdsSecondLine(int from) {
    int bracket = find(from, '[');
    return bracket < end
        && SECOND_LINE.matcher(new String(line, from, end - from, ISO_8859_1)).find();
  }

  private boolean holdsCutTime(Span user) {
    return Bytes.find(line, user.from, user.to, '[') < user.to
        && CUT_TIME.matcher(new String(line, user.from, user.to - user.from, ISO_8859_1)).matches();
  }

  private void skipBlanks() {
    while (position < end && isBlank(line[position])) {
      position++;
    }
  }

  private boolean isDash(int at) {
    return at < end && line[at] == '-' && (at + 1 == end || line[at + 1] == ' ');
  }

  private int wordEnd(int from) {
    return find(from, ' ');
  }

  private int find(int from, char wanted) {
    return Bytes.find(line, from, end, wanted);
  }

  private static boolean isBlank(byte next) {
    return next == ' ' || next == '\t';
  }
}
