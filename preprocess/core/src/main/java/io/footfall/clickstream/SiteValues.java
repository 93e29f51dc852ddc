package io.footfall.clickstream;

import io.footfall.batch.Batch;
import io.footfall.batch.NumberDictionary;
import io.footfall.batch.TextColumn;
import io.footfall.table.Field;
import io.footfall.table.Hits;

/**
 * Numbers the pairs of a site and a value that some hits have, so that hits can be counted in
 * arrays. A number may stand for a pair that no hit has.
 */
final class SiteValues {
  private static final int ONLY_SITE = 1;

  private final NumberDictionary pairs = new NumberDictionary();
  private final boolean oneSite;
  private final int[] ofRow;
  private final int size;

  SiteValues(Batch hits, Field field) {
    TextColumn sites = hits.text(Hits.SITE);
    TextColumn values = hits.text(field);
    oneSite = sites.dictionary().size() == ONLY_SITE + 1;
    ofRow = oneSite ? values.codes() : number(sites, values);
    size = oneSite ? values.dictionary().size() : pairs.size();
  }

  private int[] number(TextColumn sites, TextColumn values) {
    int[] numbers = new int[sites.size()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = pairs.intern((long) sites.codes()[row] << Integer.SIZE | values.codes()[row]);
    }
    return numbers;
  }

  /** The pair of each row. */
  int[] ofRow() {
    return ofRow;
  }

  /** One more than the highest pair. */
  int size() {
    return size;
  }

  int siteCode(int pair) {
    return oneSite ? ONLY_SITE : (int) (pairs.value(pair) >>> Integer.SIZE);
  }

  int valueCode(int pair) {
    return oneSite ? pair : (int) pairs.value(pair);
  }
}
