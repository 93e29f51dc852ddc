package io.footfall.enrich;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.settings.VisitorBasis;
import io.footfall.table.Hits;
import java.util.Arrays;

/**
 * A visitor is a site with a client and its agent, or with what the settings put in their place.
 */
final class VisitorColumn {
  private static final long NO_QUALIFIER = -1;
  private static final long LOGGED_IDENTITY = -2;

  private VisitorColumn() {}

  static void fill(Batch hits, VisitorBasis basis, HashKey key) {
    int rows = hits.rows();
    Hashed site = Hashed.of(hits.text(Hits.SITE), key);
    Hashed agent = Hashed.of(hits.text(Hits.USER_AGENT), key);
    Hashed identity =
        switch (basis.kind()) {
          case USER -> Hashed.of(hits.text(Hits.REMOTE_USER), key);
          case COOKIE -> Hashed.of(hits.text(Hits.VISITOR_COOKIE), key);
          case IP, IP_AND_AGENT -> null;
        };
    boolean byAgent = basis.kind() != VisitorBasis.Kind.IP;
    long[] clients = hits.numbers(Hits.CLIENT_HASH).values();
    long[] visitors = hits.numbers(Hits.VISITOR_ID).resize(rows);
    for (int row = 0; row < rows; row++) {
      visitors[row] =
          identity != null && identity.isLogged(row)
              ? Ids.visitor(site.at(row), identity.at(row), LOGGED_IDENTITY)
              : Ids.visitor(site.at(row), clients[row], byAgent ? agent.at(row) : NO_QUALIFIER);
    }
  }

  /** A text column with the keyed hash of each distinct value. */
  private static final class Hashed {
    private final int[] codes;
    private final long[] hashes;

    private Hashed(int[] codes, long[] hashes) {
      this.codes = codes;
      this.hashes = hashes;
    }

    static Hashed of(TextColumn column, HashKey key) {
      long[] hashes = new long[column.dictionary().size()];
      Arrays.setAll(hashes, code -> key.hash(column.dictionary().text(code)));
      return new Hashed(column.codes(), hashes);
    }

    boolean isLogged(int row) {
      return codes[row] != TextDictionary.NULL;
    }

    long at(int row) {
      return hashes[codes[row]];
    }
  }
}
