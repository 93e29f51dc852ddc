package io.footfall.clean;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.batch.Bytes;
import io.footfall.batch.TextColumn;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.Origin;
import io.footfall.format.W3cFormat;
import io.footfall.line.HitCollector;
import io.footfall.line.LineParser;
import io.footfall.line.LineReader;
import io.footfall.line.RejectReason;
import io.footfall.net.PercentEncoding;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cleaning step on any engine: lines in, batches of hits and rejects out. For one thread. */
public final class Cleaner {
  /** Bounds the memory of a batch whose lines are long and all different. */
  private static final long FULL_BYTES = 64 << 20;

  /** A log: its number in the ledger, its name and what the user said of it. */
  public record Log(int sourceId, String name, Origin origin) {}

  private final Batch hits = new Batch(Hits.TABLE);
  private final Batch rejects = new Batch(Rejects.TABLE);
  private final LineParser parser;
  private final Map<Integer, Origin> origins = new HashMap<>();
  private final HitCollector collector;
  private final Enricher enricher;
  private final BatchSink sink;

  private @Nullable Log lastLog;
  private int heldLines;
  private long heldBytes;
  private long skipped;
  private LineAccount written = LineAccount.NONE;

  public Cleaner(Settings settings, Enricher enricher, BatchSink sink) {
    this.parser = new LineParser(settings.formats(), settings.visitor().cookieName());
    this.collector = new HitCollector(hits, settings.visitor().cookieName());
    this.enricher = enricher;
    this.sink = sink;
  }

  /** Whether a line is blank or a {@code #} comment, and so neither a hit nor a reject. */
  public static boolean isSkipped(byte[] line, int from, int to) {
    return from == to || line[from] == '#';
  }

  /** Takes a line with its {@link LineReader#header}. */
  @SuppressWarnings("ReferenceEquality") // only a shortcut
  public void accept(
      Log log, long lineNumber, @Nullable String header, byte[] line, int from, int to)
      throws IOException {
    if (isSkipped(line, from, to)) {
      skipped++;
      return;
    }
    if (log != lastLog) {
      origins.put(log.sourceId(), log.origin());
      lastLog = log;
    }
    RejectReason reason = parser.parse(header, line, from, to);
    if (reason == null) {
      collector.add(log.sourceId(), lineNumber, parser.fields());
    } else {
      rejects.text(Rejects.FILE).add(log.name());
      rejects.numbers(Rejects.LINE_NUMBER).add(lineNumber);
      rejects.text(Rejects.REASON).add(reason.code());
      rejects.text(Rejects.LINE_TEXT).add(keptText(line, from, to));
      rejects.numbers(Rejects.SOURCE_ID).add(log.sourceId());
      rejects.text(Rejects.W3C_FIELDS).add(header);
    }
    heldBytes += to - from;
    if (++heldLines == Batch.FULL_ROWS || heldBytes >= FULL_BYTES) {
      flush();
    }
  }

  /** Writes what is held, and accounts for all lines that were accepted. */
  public LineAccount finish() throws IOException {
    flush();
    return written.plus(new LineAccount(0, 0, skipped, 0, 0));
  }

  /** Bytes that are not UTF-8 are encoded as in a hit, since a rebuild reads this text again. */
  private static String keptText(byte[] line, int from, int to) {
    int length = Math.min(to - from, LineReader.LIMIT);
    return Bytes.isPlain(line, from, from + length)
        ? new String(line, from, length, UTF_8)
        : PercentEncoding.toText(ByteBuffer.wrap(line, from, length), UTF_8);
  }

  private static @Nullable String keptHeader(@Nullable String header) {
    return header == null ? null : W3cFormat.essentials(header);
  }

  private void flush() throws IOException {
    collector.flush();
    written = written.plus(new LineAccount(hits.rows(), rejects.rows(), 0, 0, 0));
    if (hits.rows() > 0) {
      enricher.enrich(hits, source -> requireNonNull(origins.get(source)));
      sink.accept(hits);
    }
    if (rejects.rows() > 0) {
      TextColumn headers = rejects.text(Rejects.W3C_FIELDS);
      headers.derive(headers, code -> keptHeader(headers.dictionary().text(code)));
      enricher.maskRejects(rejects);
      sink.accept(rejects);
    }
    hits.clear();
    rejects.clear();
    heldLines = 0;
    heldBytes = 0;
  }
}
