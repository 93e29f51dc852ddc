package io.footfall.clickstream;

import static io.footfall.table.FieldType.BIGINT;
import static io.footfall.table.FieldType.TEXT;

import io.footfall.batch.Batch;
import io.footfall.batch.CountingSort;
import io.footfall.batch.NumberColumn;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import io.footfall.table.Pageviews;
import io.footfall.table.Table;
import io.footfall.table.Visits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What passes between the two halves of the clickstream step, and is sorted on the way.
 *
 * <p>A row is a page view, an event, or a {@link Tally} of some of a visitor's hits, which has no
 * time.
 */
public final class Activities {
  private static final Table.Builder FIELDS = new Table.Builder();
  private static final String OF_TALLY = "Part of a tally.";

  public static final Field VISITOR_ID = FIELDS.add(Hits.VISITOR_ID);
  static final Field SITE = FIELDS.add(Hits.SITE);
  static final Field HIT_COUNTS = FIELDS.add("hit_counts", BIGINT, OF_TALLY);
  static final Field PAGE_COUNTS = FIELDS.add("page_counts", BIGINT, OF_TALLY);
  static final Field TRAITS = FIELDS.add("traits", BIGINT, OF_TALLY);
  static final Field PATH_SKETCH = FIELDS.add("path_sketch", BIGINT, OF_TALLY);
  static final Field PAGE_TIMES = FIELDS.add("page_times", BIGINT, OF_TALLY);
  static final Field TIME = FIELDS.add(Hits.HIT_TIME);
  static final Field PAGE = FIELDS.add(Pageviews.PATH);
  static final Field SECTION = FIELDS.add(Hits.SECTION);
  static final Field CHANNEL = FIELDS.add(Visits.CHANNEL);
  static final Field REFERRER_HOST = FIELDS.add(Visits.REFERRER_HOST);
  static final Field REFERRER_NAME = FIELDS.add(Visits.REFERRER_NAME);
  static final Field KEYWORD = FIELDS.add(Visits.KEYWORD);
  static final Field CAMPAIGN = FIELDS.add(Visits.CAMPAIGN);
  static final Field IP = FIELDS.add(Hits.IP);
  static final Field COUNTRY = FIELDS.add(Hits.COUNTRY);
  static final Field BROWSER = FIELDS.add(Hits.BROWSER);
  static final Field OS = FIELDS.add(Hits.OS);
  static final Field DEVICE = FIELDS.add(Hits.DEVICE);
  static final Field SPAM_HOST = FIELDS.add("spam_host", TEXT, OF_TALLY);

  // The tag borrows columns that only tallies use, so that other logs have no more to sort.
  /** The name of an event; NULL for a page view. */
  static final Field EVENT = SPAM_HOST;

  static final Field EVENT_VALUE = HIT_COUNTS;

  /** Orders a second: first the beacons, by the reader's clock, and at 0 the log's page views. */
  static final Field TURN = PAGE_TIMES;

  public static final Table TABLE = FIELDS.undivided("activities", "Never stored beyond a run.");

  static final List<Field> SOURCE =
      List.of(CHANNEL, REFERRER_HOST, REFERRER_NAME, KEYWORD, CAMPAIGN);
  private static final List<Field> CONTENT =
      TABLE.fields().subList(PAGE.index(), TABLE.fields().size());

  private Activities() {}

  /** Begins a row for each of some hits, with its time and who made it. */
  static void addClients(Batch hits, int[] rows, Batch activities) {
    activities.numbers(VISITOR_ID).addAll(hits.numbers(Hits.VISITOR_ID), rows);
    activities.numbers(TIME).addAll(hits.numbers(Hits.HIT_TIME), rows);
    activities.text(SITE).addAll(hits.text(Hits.SITE), rows);
    activities.text(IP).addAll(hits.text(Hits.IP), rows);
    activities.text(COUNTRY).addAll(hits.text(Hits.COUNTRY), rows);
    activities.text(BROWSER).addAll(hits.text(Hits.BROWSER), rows);
    activities.text(OS).addAll(hits.text(Hits.OS), rows);
    activities.text(DEVICE).addAll(hits.text(Hits.DEVICE), rows);
  }

  static void addSource(TrafficSource source, Batch activities) {
    activities.text(CHANNEL).add(source.channel().code());
    activities.text(REFERRER_HOST).add(source.referrerHost());
    activities.text(REFERRER_NAME).add(source.referrerName());
    activities.text(KEYWORD).add(source.keyword());
    activities.text(CAMPAIGN).add(source.campaign());
  }

  /** Pads the columns that the last rows have no use for. */
  static void fillUp(Batch batch) {
    int rows = batch.rows();
    for (Field field : TABLE.fields()) {
      if (field.type() == TEXT) {
        batch.text(field).addNulls(rows - batch.text(field).size());
      } else {
        batch.numbers(field).addRepeated(0, rows - batch.numbers(field).size());
      }
    }
  }

  /** Orders rows by visitor, then tallies first, then by time, and within a second by content. */
  public static int compare(Batch left, int leftRow, Batch right, int rightRow) {
    int order =
        Long.compare(
            left.numbers(VISITOR_ID).values()[leftRow],
            right.numbers(VISITOR_ID).values()[rightRow]);
    if (order != 0) {
      return order;
    }
    long time = left.numbers(TIME).values()[leftRow];
    order = Long.compare(time, right.numbers(TIME).values()[rightRow]);
    if (order != 0 || time == NumberColumn.NULL) {
      return order;
    }
    order = compare(TURN, left, leftRow, right, rightRow);
    if (order == 0) {
      // A view from outside precedes those that it led to, so that the visit keeps its source.
      order = Boolean.compare(isInternal(left, leftRow), isInternal(right, rightRow));
    }
    for (int i = 0; order == 0 && i < CONTENT.size(); i++) {
      order = left.text(CONTENT.get(i)).compare(leftRow, right.text(CONTENT.get(i)), rightRow);
    }
    return order != 0 ? order : compare(EVENT_VALUE, left, leftRow, right, rightRow);
  }

  private static int compare(Field field, Batch left, int leftRow, Batch right, int rightRow) {
    return Long.compare(
        left.numbers(field).values()[leftRow], right.numbers(field).values()[rightRow]);
  }

  /** The indexes of a batch's rows, in the order of {@link #compare}. */
  public static int[] sort(Batch batch) {
    int rows = batch.rows();
    long[] visitors = batch.numbers(VISITOR_ID).values();
    // Visitors are hashes, so their top bits spread them evenly and leave few rows to compare.
    int bucketBits = Integer.SIZE - Integer.numberOfLeadingZeros(rows);
    int[] buckets = new int[rows];
    Arrays.setAll(buckets, row -> (int) (visitors[row] >>> (Long.SIZE - 1 - bucketBits)));
    int[] order = new int[rows];
    int[] ends =
        CountingSort.sort(
            IntStream.range(0, rows).toArray(), rows, buckets, 1 << bucketBits, order);
    List<Integer> group = new ArrayList<>();
    Comparator<Integer> comparator = (left, right) -> compare(batch, left, batch, right);
    for (int bucket = 0, start = 0; start < rows; start = ends[bucket++]) {
      if (ends[bucket] - start > 1) {
        sortPart(order, start, ends[bucket], group, comparator);
      }
    }
    return order;
  }

  private static void sortPart(
      int[] order, int from, int to, List<Integer> room, Comparator<Integer> comparator) {
    room.clear();
    for (int i = from; i < to; i++) {
      room.add(order[i]);
    }
    room.sort(comparator);
    for (int i = from; i < to; i++) {
      order[i] = room.get(i - from);
    }
  }

  private static boolean isInternal(Batch batch, int row) {
    return Channel.INTERNAL.code().equals(batch.text(CHANNEL).text(row));
  }
}
