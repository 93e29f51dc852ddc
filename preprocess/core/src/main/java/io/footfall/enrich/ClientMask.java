package io.footfall.enrich;

import static java.util.Objects.requireNonNull;

import io.footfall.batch.Batch;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.net.AddressMask;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes the full addresses out of hits whose client is decided, hashed and placed. */
final class ClientMask {
  /** What the client sends, and so may put its own address in. */
  private static final List<Field> SENT =
      List.of(
          Hits.PATH,
          Hits.QUERY,
          Hits.REFERRER,
          Hits.USER_AGENT,
          Hits.REMOTE_USER,
          Hits.VISITOR_COOKIE);

  private ClientMask() {}

  /** Whether these are stored hits that were masked. A batch is masked whole or not at all. */
  static boolean isApplied(Batch hits) {
    NumberColumn masked = hits.numbers(Hits.IP_MASKED);
    return masked.size() > 0 && masked.values()[0] == 1;
  }

  static void apply(Batch hits) {
    TextColumn ip = hits.text(Hits.IP);
    List<@Nullable String> clients = ip.<@Nullable String>mapDistinct(client -> client);
    SENT.forEach(field -> maskOwnAddress(hits.text(field), ip, clients));
    replace(ip, AddressMask::ofClient);
    replace(hits.text(Hits.PEER), AddressMask::ofClient);
    replace(hits.text(Hits.FORWARDED_FOR), AddressMask::inText);
  }

  static void replace(TextColumn column, UnaryOperator<String> mask) {
    column.derive(
        column,
        code ->
            code == TextDictionary.NULL
                ? null
                : mask.apply(requireNonNull(column.dictionary().text(code))));
  }

  /** Other values stay whole, since versions and file names have the shape of addresses too. */
  private static void maskOwnAddress(
      TextColumn column, TextColumn ip, List<@Nullable String> clients) {
    TextDictionary values = column.dictionary();
    @Nullable String[] searchable = new String[values.size()];
    int[] masked = new int[searchable.length];
    int[] codes = column.codes();
    for (int code = 1; code < searchable.length; code++) {
      if (mayHoldAddress(values, code)) {
        searchable[code] =
            AddressMask.withPlainColons(requireNonNull(values.text(code))).toLowerCase(Locale.ROOT);
      }
    }
    for (int row = 0; row < column.size(); row++) {
      int code = codes[row];
      String value = searchable[code];
      String client = clients.get(ip.codes()[row]);
      if (value != null && client != null && value.contains(client)) {
        if (masked[code] == TextDictionary.NULL) {
          masked[code] = values.intern(AddressMask.inText(requireNonNull(values.text(code))));
        }
        codes[row] = masked[code];
      }
    }
  }

  /** A quick test that spares most values the making of a String. */
  private static boolean mayHoldAddress(TextDictionary values, int code) {
    byte[] bytes = values.bytes();
    int dots = 0;
    int colons = 0;
    for (int at = values.start(code), end = at + values.length(code); at < end; at++) {
      dots += bytes[at] == '.' ? 1 : 0;
      colons += bytes[at] == ':' || bytes[at] == '%' ? 1 : 0;
    }
    return dots >= 3 || colons >= 2;
  }
}
