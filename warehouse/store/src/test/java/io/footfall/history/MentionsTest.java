package io.footfall.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.enrich.HashKey;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MentionsTest {
  private static final HashKey KEY = new HashKey("a key for tests");
  private static final Mentions MENTIONS =
      new Mentions(
          Stream.of("192.0.2.1", "2001:DB8:0::1", "pc7.example.net")
              .map(client -> ErasedClient.of(client, KEY))
              .toList(),
          KEY);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          192.0.2.1                               | erased
          192.0.2.10, 192.0.2.1,192.0.2.1.        | 192.0.2.10, erased,erased.
          http://192.0.2.1:8080/a                 | http://erased:8080/a
          ::ffff:192.0.2.1                        | ::ffff:erased
          ::ffff:c000:201                         | erased
          q=at%20192.0.2.1                        | q=at%20erased
          \\x22192.0.2.1\\x22                     | \\x22erased\\x22
          200 512192.0.2.1 - -                    | 200 512erased - -
          2001:db8::1                             | erased
          2001:0DB8:0000:0000:0000:0000:0000:0001 | erased
          [2001:db8:0:0::1]:443                   | [erased]:443
          2001:db8::1:54321                       | erased:54321
          2001:db8::1%eth0                        | erased%eth0
          source:2001:db8::1.                     | source:erased.
          client:2001:db8::1                      | client:erased
          ip=2001%3Adb8%3a%3A1&a                  | ip=erased&a
          pc7.example.net - - "é"                 | erased - - "é"
          """)
  void findsAClientInAnySpelling(String text, String redacted) {
    assertThat(MENTIONS.areIn(text)).isTrue();
    assertThat(MENTIONS.redact(text)).isEqualTo(redacted);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "192.0.2.10",
        "192.0.2.100",
        "1.192.0.2.1",
        "192.0.2.1.5",
        "2001:db8::10",
        "2001:db8::1a",
        "2001:db8::1:2",
        "1:2001:db8::1",
        "2001:db8:1::",
        "xpc7.example.net",
        "pc7.example.net.org",
        "10/Mar/2025:10:00:00",
        "%",
        "\\x",
        ":::::::...",
        ""
      })
  void leavesItsNeighboursAlone(String text) {
    assertThat(MENTIONS.areIn(text)).isFalse();
    assertThat(MENTIONS.redact(text)).isEqualTo(text);
  }
}
