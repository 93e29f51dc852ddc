package io.footfall.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueriesTest {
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
}
