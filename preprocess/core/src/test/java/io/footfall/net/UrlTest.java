package io.footfall.net;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlTest {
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
}
