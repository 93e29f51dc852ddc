package io.footfall.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetTest {
  @ParameterizedTest
  @CsvSource({
    "172.16.0.0/12, 172.31.255.255, true",
    "172.16.0.0/12, 172.32.0.0, false",
    "172.16.0.0/12, 172.15.255.255, false",
    "192.0.2.77/24, 192.0.2.1, true",
    "192.0.2.1, 192.0.2.1, true",
    "192.0.2.1, 192.0.2.0, false",
    "0.0.0.0/0, 2001:db8::1, false",
    "2001:db8::/33, 2001:db8:7fff::1, true",
    "2001:db8::/33, 2001:db8:8000::, false"
  })
  void aRangeHoldsItsAddresses(String range, String address, boolean held) {
    assertThat(AddressRange.parse(range).contains(Addresses.parse(address).getAddress()))
        .isEqualTo(held);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "localhost", "10.0.0/8", "10.0.0.0/", "10.0.0.0/33", "::/-1", "256.0.0.1"})
  void refusesWhatIsNoRange(String text) {
    assertThat(AddressRange.parse(text)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "https://WWW.Example.com.:8443/A?b=1#c, example.com /A b=1 c",
    "http://ann:secret@example.com, example.com /",
    "http://example.com?to=ann@example.org/x, example.com / to=ann@example.org/x",
    "example.com/a?u=http://example.org/, example.com /a u=http://example.org/",
    "http://example.com/#a?b, example.com /  a?b",
    "http://[2001:db8::1]:8080/a, [2001:db8::1] /a",
    "android-app://com.slack, com.slack /",
    "about:blank,",
    "file:///home/ann/a.html,",
    "/relative,",
    "http://,",
    "http://.../,",
    "http://<b>.example/,",
    "=1+1,"
  })
  void splitsAUrl(String text, String parts) {
    Url url = Url.parse(text);
    assertThat(
            url == null
                ? null
                : String.join(" ", url.host(), url.path(), url.query(), url.fragment()).strip())
        .isEqualTo(parts);
  }

  @Test
  void aHostLongerThanDnsAllowsIsNone() {
    assertThat(Url.parse("http://" + "a.".repeat(200) + "example/")).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "q=a+b%20%20c, a b c",
    "aq=x&q=&q=y&q=z, y",
    "q=c%2B%2B, c++",
    "q=100%25+%zz%, 100% %zz%",
    "q=%E6%97%A5%E6%97, 日%E6%97",
    "q=+,",
    "x=q=1&q,"
  })
  void readsTheWordsOfAParameter(String query, String words) {
    assertThat(Queries.words(query, "q", UTF_8)).isEqualTo(words);
  }

  @Test
  void aWildcardAgreesWithARegularExpression() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String pattern = word(random, "a?.**");
      String text = word(random, "aa?.");
      assertThat(new Wildcard(pattern).matches(text))
          .as("%s on %s", pattern, text)
          .isEqualTo(text.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q")));
    }
  }

  private static String word(Random random, String letters) {
    StringBuilder word = new StringBuilder();
    random
        .ints(random.nextInt(6), 0, letters.length())
        .forEach(i -> word.append(letters.charAt(i)));
    return word.toString();
  }
}
