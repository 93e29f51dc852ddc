package io.footfall.clickstream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import io.footfall.net.PercentEncoding;
import io.footfall.net.Queries;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the charset in which a search engine's address spells what was searched for. */
final class KeywordCharset {
  private static final Charset CHINESE = Charset.forName("GB18030");

  /** Google and Baidu name the charset in {@code ie}, Yahoo in {@code ei}. */
  private static final List<String> LABELS = List.of("ie", "ei");

  private static final Pattern LEGACY =
      Pattern.compile("big5|shift_jis|euc-(jp|kr)|koi8-r|iso-8859-[1-9]|windows-125[0-8]");
  private static final Pattern CHINESE_ENGINE =
      Pattern.compile("(^|\\.)(baidu|sogou|soso|so|haosou)\\.com$");

  private KeywordCharset() {}

  static Charset of(String host, String parameters, String keywordParameter) {
    for (String name : LABELS) {
      String label = Ascii.toLowerCase(requireNonNullElse(Queries.value(parameters, name), ""));
      if (label.startsWith("utf")) {
        return UTF_8;
      }
      if (label.startsWith("gb")) {
        return CHINESE;
      }
      if (LEGACY.matcher(label).matches() && Charset.isSupported(label)) {
        return Charset.forName(label);
      }
    }
    // With no label, China's engines take either charset.
    String words = Queries.value(parameters, keywordParameter);
    return words != null
            && CHINESE_ENGINE.matcher(host).find()
            && !Utf8.isWellFormed(PercentEncoding.decode(words, ISO_8859_1).getBytes(ISO_8859_1))
        ? CHINESE
        : UTF_8;
  }
}
