package io.footfall.live;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import io.footfall.batch.Batch;
import io.footfall.batch.NumberColumn;
import io.footfall.clean.Cleaner;
import io.footfall.clickstream.SingleHits;
import io.footfall.clickstream.TrafficSource;
import io.footfall.collect.Chunk;
import io.footfall.enrich.Countries;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.HashKey;
import io.footfall.enrich.Origin;
import io.footfall.line.LineParser;
import io.footfall.line.LineReader;
import io.footfall.live.LiveBatch.DeadLetter;
import io.footfall.settings.Settings;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns messages into live hits, with the batch chain's own cleaning. For one thread. */
public final class LiveCleaner {
  /** No hit is shorter, so a last line keeps its id if it grows. */
  private static final int IDENTIFYING_BYTES = 48;

  private static final int MOST_HEADERS = 1000;
  private static final Field HOST = LiveHits.of(Hits.HOST);
  private static final Field STATUS = LiveHits.of(Hits.STATUS);
  private static final Field PATH = LiveHits.of(Hits.PATH);

  private final Cleaner cleaner;
  private final LineParser parser;
  private final SingleHits rules;
  private final Map<String, String> headerOfLog =
      CacheBuilder.newBuilder().maximumSize(MOST_HEADERS).<String, String>build().asMap();
  private final Map<LiveRow.Key, LiveRow> hits = new LinkedHashMap<>();
  private final Map<Long, DeadLetter> deadLetters = new LinkedHashMap<>();

  public LiveCleaner(Settings settings, HashKey key) {
    this.cleaner = new Cleaner(settings, new Enricher(settings, key), this::take);
    this.parser = new LineParser(settings.formats());
    this.rules = new SingleHits(settings);
  }

  /** Fails now as a cleaner would at its first hit, on a thread that cannot end the command. */
  public static void check(Settings settings) {
    if (settings.countryDatabase() != null) {
      Countries.open(settings.countryDatabase());
    }
  }

  /** A line that comes again, here or in a later call, has the same key. */
  public LiveBatch clean(List<Message> messages) {
    try {
      Map<Origin, Integer> sources = new HashMap<>();
      for (Message wrapped : messages) {
        Message message = Envelopes.open(wrapped, parser);
        int source = sources.computeIfAbsent(message.origin, origin -> sources.size());
        split(message, new Cleaner.Log(source, message.place, message.origin));
      }
      cleaner.finish();
      return new LiveBatch(List.copyOf(hits.values()), List.copyOf(deadLetters.values()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      hits.clear();
      deadLetters.clear();
    }
  }

  private void split(Message message, Cleaner.Log log) throws IOException {
    // Every line is ended and all fit in the buffer, so its positions are those of the message.
    byte[] bytes = Arrays.copyOf(message.bytes, message.size() + 1);
    bytes[message.size()] = '\n';
    LineReader line = new LineReader(new ByteArrayInputStream(bytes), bytes.length + 1);
    boolean mayGrow = message.isChunk && message.size() < Chunk.LARGEST;
    int ended = mayGrow ? Chunk.endedLength(bytes, message.size()) : bytes.length;
    long origin =
        Message.HASHER.hashLongLongToLong(
            Message.hash(message.origin.site()), Message.hash(message.origin.server()));
    String header = headerOfLog.get(message.log);
    long before = message.before;
    int hashed = 0;
    while (line.advance()) {
      header = line.header() == null ? header : line.header();
      int from = line.start();
      int to = line.end();
      before = Chunk.extendHash(before, bytes, hashed, from);
      hashed = from;
      if (from < ended || isWholeHit(header, bytes, from, to)) {
        long start =
            Message.HASHER.hashBytesToLong(bytes, from, Math.min(to - from, IDENTIFYING_BYTES));
        long id = Message.HASHER.hashLongLongLongToLong(origin, before, start) >>> 1;
        cleaner.accept(log, id, header, bytes, from, to);
      }
    }
    if (header != null) {
      headerOfLog.put(message.log, header);
    }
  }

  private boolean isWholeHit(@Nullable String header, byte[] bytes, int from, int to) {
    return from < to
        && parser.parse(header, bytes, from, to) == null
        && !parser.fields().cutShort();
  }

  private void take(Batch batch) {
    if (batch.table().equals(Hits.TABLE)) {
      takeHits(batch);
      return;
    }
    for (int row = 0; row < batch.rows(); row++) {
      long id = batch.numbers(Rejects.LINE_NUMBER).values()[row];
      deadLetters.put(
          id,
          new DeadLetter(
              id,
              requireNonNull(batch.text(Rejects.REASON).text(row)),
              requireNonNull(batch.text(Rejects.FILE).text(row)),
              requireNonNull(batch.text(Rejects.LINE_TEXT).text(row))));
    }
  }

  private void takeHits(Batch batch) {
    List<LiveRow> rows =
        Stream.generate(() -> LiveRow.of(LiveHits.TABLE, field -> null))
            .limit(batch.rows())
            .toList();
    LiveHits.OF_HITS.forEach((from, to) -> copy(batch, from, rows, to));
    long[] places = batch.numbers(Hits.LINE_NUMBER).values();
    for (int row = 0; row < rows.size(); row++) {
      LiveRow hit = rows.get(row);
      set(hit, LiveHits.LINE_ID, lineId(places[row], hit));
      set(hit, LiveHits.PAGEVIEW, 0L);
      hits.putIfAbsent(hit.key(), hit);
    }
    for (SingleHits.PageView view : rules.pageViews(batch)) {
      describePageView(rows.get(view.row()), view.page(), view.source());
    }
  }

  /** The first lines of two logs have one place if they start with the same client or time. */
  private static long lineId(long place, LiveRow hit) {
    long request =
        Message.HASHER.hashLongLongLongToLong(
            Message.hash(hit.text(HOST)), Message.hash(hit.text(PATH)), hit.number(STATUS));
    return Message.HASHER.hashLongLongToLong(place, request) >>> 1;
  }

  private static void describePageView(LiveRow hit, String page, TrafficSource source) {
    set(hit, LiveHits.PAGEVIEW, 1L);
    set(hit, LiveHits.PAGE, page);
    set(hit, LiveHits.CHANNEL, source.channel().code());
    set(hit, LiveHits.REFERRER_HOST, source.referrerHost());
    set(hit, LiveHits.KEYWORD, source.keyword());
    set(hit, LiveHits.CAMPAIGN, source.campaign());
  }

  /** Rows with the same text share one String. */
  private static void copy(Batch batch, Field from, List<LiveRow> rows, Field to) {
    if (from.type() == FieldType.TEXT) {
      List<@Nullable String> texts = batch.text(from).<@Nullable String>mapDistinct(text -> text);
      int[] codes = batch.text(from).codes();
      for (int row = 0; row < rows.size(); row++) {
        set(rows.get(row), to, texts.get(codes[row]));
      }
      return;
    }
    long[] numbers = batch.numbers(from).values();
    for (int row = 0; row < rows.size(); row++) {
      set(rows.get(row), to, numbers[row] == NumberColumn.NULL ? null : numbers[row]);
    }
  }

  private static void set(LiveRow row, Field field, @Nullable Object value) {
    row.values().set(field.index(), value);
  }
}
