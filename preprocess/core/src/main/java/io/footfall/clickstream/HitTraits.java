package io.footfall.clickstream;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.enrich.RequestKind;
import io.footfall.table.Hits;
import org.jspecify.annotations.Nullable;

/**
 * What the survey asks of each hit of a batch, as bits. Pages and assets come in no order that a
 * processor could predict, so hits are counted by arithmetic and not by branches.
 */
final class HitTraits {
  static final int ANY = 0;
  static final int PAGE = 1;
  static final int ASSET = 2;
  static final int SERVED = 4;
  static final int REFERRED = 8;
  static final int NO_DECLARED_BOT = 16;

  private static final byte[] OF_STATUS = new byte[1000];

  static {
    for (int status = 0; status < OF_STATUS.length; status++) {
      OF_STATUS[status] = (byte) (DaySurvey.isServed(status) ? SERVED : 0);
    }
  }

  private final byte[] traits;

  HitTraits(Batch hits) {
    TextColumn kind = hits.text(Hits.KIND);
    int[] ofKind = kind.mapDistinct(HitTraits::ofKind).stream().mapToInt(bit -> bit).toArray();
    int[] kinds = kind.codes();
    int[] referrers = hits.text(Hits.REFERRER).codes();
    long[] statuses = hits.numbers(Hits.STATUS).values();
    long[] bots = hits.numbers(Hits.BOT).values();
    traits = new byte[kind.size()];
    for (int row = 0; row < traits.length; row++) {
      traits[row] =
          (byte)
              (ofKind[kinds[row]]
                  | OF_STATUS[(int) statuses[row]]
                  | Math.min(referrers[row], 1) * REFERRED
                  | (1 - (int) bots[row]) * NO_DECLARED_BOT);
    }
  }

  /** For each pair, how many of its hits have all of some traits. */
  int[] count(SiteValues pairs, int wanted) {
    int[] counts = new int[pairs.size()];
    int[] pairOfRow = pairs.ofRow();
    for (int row = 0; row < traits.length; row++) {
      counts[pairOfRow[row]] += 1 - Math.min(~traits[row] & wanted, 1);
    }
    return counts;
  }

  private static int ofKind(@Nullable String kind) {
    return RequestKind.PAGE.code().equals(kind)
        ? PAGE
        : RequestKind.ASSET.code().equals(kind) ? ASSET : 0;
  }
}
