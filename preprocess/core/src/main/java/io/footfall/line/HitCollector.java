package io.footfall.line;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.batch.Batch;
import io.footfall.batch.Bytes;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.format.Escaping;
import io.footfall.net.PercentEncoding;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Copies parsed lines into the logged columns of a batch of hits. */
public final class HitCollector {
  private final Batch hits;
  private final @Nullable Literal cookie;
  private final Unescaper text = new Unescaper();

  /** Takes the visitor cookie, if one is named, from the Cookie header or the further fields. */
  public HitCollector(Batch hits, @Nullable String cookieName) {
    this.hits = hits;
    this.cookie = cookieName == null ? null : new Literal(cookieName + "=");
  }

  public void add(int sourceId, long lineNumber, LoggedLine fields) {
    addText(Hits.HOST, fields, fields.host, false);
    addText(Hits.IP, fields, fields.address, false);
    addText(Hits.REMOTE_USER, fields, fields.user, false);
    addText(Hits.METHOD, fields, fields.method, false);
    addText(Hits.PATH, fields, fields.path, false);
    addText(Hits.QUERY, fields, fields.query, false);
    addText(Hits.PROTOCOL, fields, fields.protocol, false);
    addText(Hits.REFERRER, fields, fields.referrer, false);
    addText(Hits.USER_AGENT, fields, fields.agent, true);
    addText(Hits.FORWARDED_FOR, fields, fields.forwardedFor, true);
    hits.text(Hits.PEER).addCode(TextDictionary.NULL);
    if (cookie != null && fields.cookie.isAbsent(fields.line)) {
      addCookie(cookie, fields);
    } else {
      addText(Hits.VISITOR_COOKIE, fields, fields.cookie, false);
    }
    hits.numbers(Hits.HIT_TIME).add(fields.epochSecond);
    hits.numbers(Hits.STATUS).add(fields.status);
    hits.numbers(Hits.BYTES).add(fields.bytes);
    hits.numbers(Hits.DURATION_MS)
        .add(
            fields.nanoseconds == Digits.NONE
                ? NumberColumn.NULL
                : (fields.nanoseconds + Digits.MILLISECOND / 2) / Digits.MILLISECOND);
    hits.numbers(Hits.AGENT_LOGGED).add(fields.agentLogged ? 1 : 0);
    hits.numbers(Hits.SOURCE_ID).add(sourceId);
    hits.numbers(Hits.LINE_NUMBER).add(lineNumber);
  }

  private void addText(Field field, LoggedLine fields, Span span, boolean spaced) {
    TextColumn column = hits.text(field);
    if (span.isAbsent(fields.line)) {
      column.addCode(TextDictionary.NULL);
    } else if (fields.plain || isVerbatim(fields, span, spaced)) {
      column.add(fields.line, span.from, span.to);
    } else {
      text.decode(fields.escaping, spaced, fields.line, span.from, span.to);
      addDecoded(column, 0, text.length());
    }
  }

  private static boolean isVerbatim(LoggedLine fields, Span span, boolean spaced) {
    char marker = Unescaper.marker(fields.escaping);
    return !(spaced && fields.escaping == Escaping.W3C)
        && (marker == '\\' || Bytes.find(fields.line, span.from, span.to, marker) == span.to)
        && Bytes.isPlain(fields.line, span.from, span.to);
  }

  /** Bytes that are not UTF-8 are stored percent-encoded. */
  private void addDecoded(TextColumn column, int from, int to) {
    if (Bytes.isPlain(text.bytes(), from, to)) {
      column.add(text.bytes(), from, to);
    } else {
      column.add(PercentEncoding.toText(ByteBuffer.wrap(text.bytes(), from, to - from), UTF_8));
    }
  }

  private void addCookie(Literal name, LoggedLine fields) {
    TextColumn column = hits.text(Hits.VISITOR_COOKIE);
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
      column.addCode(TextDictionary.NULL);
    } else {
      addDecoded(column, from, to);
    }
  }

  private static boolean separatesCookies(byte next) {
    return next == '"' || next == ';' || next == ' ' || next == '\t';
  }
}
