package io.footfall.history;

import static java.util.stream.Collectors.groupingBy;

import io.footfall.batch.Batch;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.enrich.HashKey;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Finds the rows that a removal takes, once for each distinct value. Safe for many threads. */
public final class Sieve {
  /** Where another client's hit can mention an erased one. The other text follows from these. */
  private static final List<Field> LOGGED_TEXT =
      List.of(
          Hits.HOST,
          Hits.REMOTE_USER,
          Hits.PATH,
          Hits.QUERY,
          Hits.REFERRER,
          Hits.USER_AGENT,
          Hits.VISITOR_COOKIE);

  private final Map<Integer, List<LineRange>> rangesOfSource;
  private final long[] clientHashes;
  private final Mentions mentions;

  public Sieve(Removal removal, HashKey key) {
    this.rangesOfSource = removal.lines().stream().collect(groupingBy(LineRange::sourceId));
    this.clientHashes = removal.clients().stream().mapToLong(ErasedClient::hash).sorted().toArray();
    this.mentions = new Mentions(removal.clients(), key);
  }

  /** The source of hits, and the columns that the other methods read. */
  public List<Field> hitFields() {
    List<Field> fields = new ArrayList<>(List.of(Hits.SOURCE_ID));
    if (!rangesOfSource.isEmpty()) {
      fields.add(Hits.LINE_NUMBER);
    }
    if (clientHashes.length > 0) {
      fields.addAll(List.of(Hits.CLIENT_HASH, Hits.IP_MASKED, Hits.PEER, Hits.FORWARDED_FOR));
      fields.addAll(LOGGED_TEXT);
    }
    return fields;
  }

  public BitSet removedHits(Batch hits) {
    BitSet rows = inRanges(hits.numbers(Hits.SOURCE_ID), hits.numbers(Hits.LINE_NUMBER));
    if (clientHashes.length > 0) {
      NumberColumn clients = hits.numbers(Hits.CLIENT_HASH);
      for (int row = 0; row < clients.size(); row++) {
        if (Arrays.binarySearch(clientHashes, clients.values()[row]) >= 0) {
          rows.set(row);
        }
      }
      rows.or(forwardedHits(hits));
      rows.or(passedThrough(hits, Hits.FORWARDED_FOR));
    }
    return rows;
  }

  /** The hits that an erased client passed on as a proxy for others. */
  public BitSet forwardedHits(Batch hits) {
    return passedThrough(hits, Hits.PEER);
  }

  public BitSet removedRejects(Batch rejects) {
    BitSet rows =
        inRanges(rejects.numbers(Rejects.SOURCE_ID), rejects.numbers(Rejects.LINE_NUMBER));
    rows.or(mentioning(rejects.text(Rejects.LINE_TEXT)));
    return rows;
  }

  /** Whether {@link #redact} would change anything. */
  public boolean needsRedaction(Batch hits) {
    return LOGGED_TEXT.stream().anyMatch(field -> !mentioningCodes(hits.text(field)).isEmpty());
  }

  /** Takes erased clients out of the text of hits. They must be enriched again afterwards. */
  public void redact(Batch hits) {
    for (Field field : LOGGED_TEXT) {
      TextColumn column = hits.text(field);
      BitSet codes = mentioningCodes(column);
      if (!codes.isEmpty()) {
        column.derive(
            column,
            code -> {
              String text = column.dictionary().text(code);
              return text != null && codes.get(code) ? mentions.redact(text) : text;
            });
      }
    }
  }

  private BitSet inRanges(NumberColumn sources, NumberColumn lines) {
    BitSet rows = new BitSet();
    List<LineRange> ranges = List.of();
    for (int row = 0; row < sources.size() && !rangesOfSource.isEmpty(); row++) {
      if (row == 0 || sources.values()[row] != sources.values()[row - 1]) {
        ranges = rangesOfSource.getOrDefault((int) sources.values()[row], List.of());
      }
      long line = lines.values()[row];
      for (int i = 0; i < ranges.size(); i++) {
        if (line >= ranges.get(i).first() && line <= ranges.get(i).last()) {
          rows.set(row);
        }
      }
    }
    return rows;
  }

  /** A masked address stands for a whole network, also for a client that is spelled like it. */
  private BitSet passedThrough(Batch hits, Field addresses) {
    BitSet rows = mentioning(hits.text(addresses));
    long[] masked = hits.numbers(Hits.IP_MASKED).values();
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      rows.set(row, masked[row] != 1);
    }
    return rows;
  }

  private BitSet mentioning(TextColumn column) {
    BitSet codes = mentioningCodes(column);
    BitSet rows = new BitSet();
    for (int row = 0; row < column.size() && !codes.isEmpty(); row++) {
      rows.set(row, codes.get(column.codes()[row]));
    }
    return rows;
  }

  private BitSet mentioningCodes(TextColumn column) {
    TextDictionary values = column.dictionary();
    BitSet codes = new BitSet();
    for (int code = 1; code < values.size() && clientHashes.length > 0; code++) {
      int start = values.start(code);
      codes.set(code, mentions.areIn(values.bytes(), start, start + values.length(code)));
    }
    return codes;
  }
}
