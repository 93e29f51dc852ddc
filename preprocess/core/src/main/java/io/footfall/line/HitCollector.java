package io.footfall.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.batch.Batch;
import io.footfall.batch.Bytes;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.PendingRows;
import io.footfall.batch.TextColumn;
import io.footfall.format.Escaping;
import io.footfall.net.PercentEncoding;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies parsed lines into the logged columns of a batch of hits. */
public final class HitCollector {
  private static final List<Field> TEXTS =
      List.of(
          Hits.IP,
          Hits.HOST,
          Hits.REMOTE_USER,
          Hits.METHOD,
          Hits.PATH,
          Hits.QUERY,
          Hits.PROTOCOL,
          Hits.REFERRER,
          Hits.USER_AGENT,
          Hits.FORWARDED_FOR,
          Hits.VISITOR_COOKIE);
  private static final List<Field> NUMBERS =
      List.of(
          Hits.HIT_TIME,
          Hits.STATUS,
          Hits.BYTES,
          Hits.DURATION_MS,
          Hits.AGENT_LOGGED,
          Hits.SOURCE_ID,
          Hits.LINE_NUMBER);

  private final Batch hits;
  private final PendingRows pending;
  private final @Nullable Literal cookie;
  private final Unescaper text = new Unescaper();

  /** From a position in a plain line to that in its copy. One copy is quicker than one a field. */
  private int shift;

  /** Takes the visitor cookie, if one is named, from the Cookie header or the further fields. */
  public HitCollector(Batch hits, @Nullable String cookieName) {
    this.hits = hits;
    this.pending = new PendingRows(hits, TEXTS, NUMBERS);
    this.cookie = cookieName == null ? null : new Literal(cookieName + "=");
  }

  public void add(int sourceId, long lineNumber, LoggedLine fields) {
    if (fields.isPlain()) {
      shift = pending.keep(fields.line, fields.plain.from, fields.plain.to);
    }
    addText(fields, fields.address, false);
    addText(fields, fields.host, false);
    addText(fields, fields.user, false);
    addText(fields, fields.method, false);
    addText(fields, fields.path, false);
    addText(fields, fields.query, false);
    addText(fields, fields.protocol, false);
    addText(fields, fields.referrer, false);
    addText(fields, fields.agent, true);
    addText(fields, fields.forwardedFor, true);
    if (cookie != null && fields.cookie.isAbsent(fields.line)) {
      addCookie(cookie, fields);
    } else {
      addText(fields, fields.cookie, false);
    }
    pending.addNumber(fields.epochSecond);
    pending.addNumber(fields.status);
    pending.addNumber(fields.bytes);
    pending.addNumber(
        fields.nanoseconds == Digits.NONE
            ? NumberColumn.NULL
            : (fields.nanoseconds + Digits.MILLISECOND / 2) / Digits.MILLISECOND);
    pending.addNumber(fields.agentLogged ? 1 : 0);
    pending.addNumber(sourceId);
    pending.addNumber(lineNumber);
    pending.endRow();
  }

  /** Completes the batch, which until then lacks the latest lines. */
  public void flush() {
    pending.flush();
    TextColumn peers = hits.text(Hits.PEER);
    peers.addNulls(hits.rows() - peers.size());
  }

  private void addText(LoggedLine fields, Span span, boolean spaced) {
    if (span.isAbsent(fields.line)) {
      pending.addNullText();
    } else if (fields.isPlain()) {
      pending.addKeptText(span.from + shift, span.to + shift);
    } else {
      addEscaped(fields, span, spaced);
    }
  }

  private void addEscaped(LoggedLine fields, Span span, boolean spaced) {
    if (isVerbatim(fields, span, spaced)) {
      pending.addText(fields.line, span.from, span.to);
    } else {
      text.decode(fields.escaping, spaced, fields.line, span.from, span.to);
      addDecoded(0, text.length());
    }
  }

  private static boolean isVerbatim(LoggedLine fields, Span span, boolean spaced) {
    char marker = Unescaper.marker(fields.escaping);
    return !(spaced && fields.escaping == Escaping.W3C)
        && (marker == '\\' || Bytes.find(fields.line, span.from, span.to, marker) == span.to)
        && Bytes.isPlain(fields.line, span.from, span.to);
  }

  /** Bytes that are not UTF-8 are stored percent-encoded. */
  private void addDecoded(int from, int to) {
    if (Bytes.isPlain(text.bytes(), from, to)) {
      pending.addText(text.bytes(), from, to);
    } else {
      byte[] valid =
          PercentEncoding.toText(ByteBuffer.wrap(text.bytes(), from, to - from), UTF_8)
              .getBytes(UTF_8);
      pending.addText(valid, 0, valid.length);
    }
  }

  private void addCookie(Literal name, LoggedLine fields) {
    text.decode(fields.escaping, true, fields.line, fields.cookies.from, fields.cookies.to);
    byte[] header = text.bytes();
    int end = text.length();
    int at = name.find(header, 0, end);
    while (at > 0 && at < end && !separatesCookies(header[at - 1])) {
      at = name.find(header, at + 1, end);
    }
    int from = Math.min(end, at + name.length());
    from += from < end && header[from] == '"' ? 1 : 0;
    int to = from;
    while (to < end && !separatesCookies(header[to])) {
      to++;
    }
    if (Span.isAbsent(header, from, to)) {
      pending.addNullText();
    } else {
      addDecoded(from, to);
    }
  }

  private static boolean separatesCookies(byte next) {
    return next == '"' || next == ';' || next == ' ' || next == '\t';
  }
}
