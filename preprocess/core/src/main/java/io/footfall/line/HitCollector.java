package io.footfall.line;

import io.footfall.batch.Batch;
import io.footfall.batch.Bytes;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Copies parsed lines into the logged columns of a batch of hits. */
public final class HitCollector {
  private final Batch hits;
  private final @Nullable Pattern cookie;

  /** Takes the visitor cookie, if one is named, from the fields that follow the agent. */
  public HitCollector(Batch hits, @Nullable String cookieName) {
    this.hits = hits;
    this.cookie =
        cookieName == null
            ? null
            : Pattern.compile("[\";\\s]" + Pattern.quote(cookieName) + "=\"?([^\";\\s]+)");
  }

  public void add(int sourceId, long lineNumber, byte[] line, LoggedLine fields) {
    boolean plain = fields.plain;
    addText(Hits.HOST, line, fields.host, plain);
    addText(Hits.IP, line, fields.address, plain);
    addText(Hits.REMOTE_USER, line, fields.user, plain);
    addText(Hits.METHOD, line, fields.method, plain);
    addText(Hits.PATH, line, fields.path, plain);
    addText(Hits.QUERY, line, fields.query, plain);
    addText(Hits.PROTOCOL, line, fields.protocol, plain);
    addText(Hits.REFERRER, line, fields.referrer, plain);
    addText(Hits.USER_AGENT, line, fields.agent, plain);
    addText(Hits.FORWARDED_FOR, line, fields.forwardedFor, plain);
    hits.text(Hits.PEER).addCode(TextDictionary.NULL);
    hits.text(Hits.VISITOR_COOKIE).add(cookieValue(line, fields.rest));
    hits.numbers(Hits.HIT_TIME).add(fields.epochSecond);
    hits.numbers(Hits.STATUS).add(fields.status);
    hits.numbers(Hits.BYTES).add(fields.bytes);
    hits.numbers(Hits.DURATION_MS).add(NumberColumn.NULL);
    hits.numbers(Hits.AGENT_LOGGED).add(fields.agentLogged ? 1 : 0);
    hits.numbers(Hits.SOURCE_ID).add(sourceId);
    hits.numbers(Hits.LINE_NUMBER).add(lineNumber);
  }

  private void addText(Field field, byte[] line, Span span, boolean plain) {
    TextColumn column = hits.text(field);
    if (span.isAbsent(line)) {
      column.addCode(TextDictionary.NULL);
    } else if (plain || Bytes.isPlain(line, span.from, span.to)) {
      column.add(line, span.from, span.to);
    } else {
      column.add(LogEscapes.decode(line, span.from, span.to));
    }
  }

  private @Nullable String cookieValue(byte[] line, Span rest) {
    if (cookie == null || rest.isAbsent(line)) {
      return null;
    }
    Matcher found = cookie.matcher(LogEscapes.decode(line, rest.from, rest.to));
    return found.find() && !found.group(1).equals("-") ? found.group(1) : null;
  }
}
