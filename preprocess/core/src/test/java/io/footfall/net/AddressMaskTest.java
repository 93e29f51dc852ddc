package io.footfall.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressMaskTest {
  @ParameterizedTest
  @CsvSource({
    "192.0.2.28, 192.0.2.0",
    "::ffff:192.0.2.28, 192.0.2.0",
    "2001:db8:aaaa:bbbb::7, 2001:db8:aaaa::",
    "::1, ::",
    "dsl-192-0-2-28.north.example.net, *.example.net",
    "laptop.lan, *.lan",
    "5f3a9c, *",
    "unix:, unix:"
  })
  void masksAClient(String client, String masked) {
    assertThat(AddressMask.ofClient(client)).isEqualTo(masked);
    assertThat(AddressMask.ofClient(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          unknown, 192.0.2.28:4711,198.51.100.7 | unknown, 192.0.2.0:4711,198.51.100.0
          200 512192.0.2.28 - -                 | 200 512192.0.2.0 - -
          Firefox/128.0192.0.2.28 - -           | Firefox/128.0192.0.0.0 - -
          [2001:DB8:1:2::7]:443                 | [2001:DB8:1::]:443
          2001:db8:1:2:3:4:5:6 - -              | 2001:db8:1:: - -
          ?ip=2001%3adb8%3A1%3A2%3A%3A7&$1      | ?ip=2001:db8:1::&$1
          {"ip":"::ffff:192.0.2.28"}            | {"ip":"::ffff:192.0.2.0"}
          2001:db8:1:2::192.0.2.28 - -          | 2001:db8:1:: - -
          [10/Mar/2025:10:00:00 +0000] HTTP/1.1 | [10/Mar/2025:10:00:00 +0000] HTTP/1.1
          2025-03-10T10:00:00+05:45 Feed::Add   | 2025-03-10T10:00:00+05:45 Feed::Add
          """)
  void masksText(String text, String masked) {
    assertThat(AddressMask.inText(text)).isEqualTo(masked);
    assertThat(AddressMask.inText(masked)).isEqualTo(masked);
  }

  @Test
  void noAddressSurvivesWhateverItIsGluedTo() throws UnknownHostException {
    Random random = new Random(5);
    List<String> glue =
        List.of("", " ", "512", "a", ".", ":", "1.", ".1", "::", ":80", "%3A", ".1.2.3");
    for (int i = 0; i < 20_000; i++) {
      byte[] bytes = new byte[random.nextBoolean() ? 4 : 16];
      random.nextBytes(bytes);
      bytes[bytes.length - 1] |= 1;
      String address = Addresses.canonical(InetAddress.getByAddress(bytes));
      String text =
          glue.get(random.nextInt(glue.size())) + address + glue.get(random.nextInt(glue.size()));

      assertThat(AddressMask.inText(text)).as(text).doesNotContain(address);
    }
  }

  @Test
  void takesALineOfTheGreatestLength() {
    assertThat(AddressMask.inText("1:".repeat(1 << 19))).isEqualTo("1:1:1::");
    assertThat(AddressMask.inText("1.".repeat(1 << 19))).startsWith("1.1.1.0.0.").endsWith(".0.");
  }
}
