package io.footfall.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.UsageException;
import io.footfall.settings.MySqlSettings;
import io.footfall.settings.SettingsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MySqlSettingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:mysql://localhost                                  | must name a host and a database
          jdbc:mysql://localhost/?sslMode=REQUIRED                | must name a host and a database
          jdbc:mysql://localhost/db?allowLoadLocalInfileInPath=/  | must not let the server read local files
          jdbc:mysql://(host=localhost,allowLoadLocalInfile=true)/db | must not let the server read local files
          jdbc:mysql://localhost/db?password=x                    | must hold no password
          jdbc:mysql://localhost/db?pwd=x                         | must hold no password
          jdbc:mysql://ann:se;cr/et@localhost/db                  | must hold no password
          jdbc:mysql://ann:se;cr=et@localhost/db                  | must hold no login
          jdbc:mysql://localhost/db?user=root                     | must hold no login
          jdbc:mysql://localhost/db?sslCa=100%                    | write it as %25
          jdbc:mysql://localhost/db?socketTimeout=5m              | in milliseconds
          """)
  void refusesAUrl(String url, String complaint) {
    assertThatThrownBy(() -> parse(url))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(complaint);
  }

  @Test
  void showsAnAddressWithoutTheOptions() throws IOException {
    assertThat(parse("jdbc:mysql://localhost:3307/db?sslCa=/etc/ca.pem").address())
        .isEqualTo("localhost:3307/db");
  }

  @ParameterizedTest
  @CsvSource({"'', 1800000", "?socketTimeout=0, 0", "?a=1&socketTimeout=90000&b=2, 90000"})
  void theUrlMaySayHowLongToWait(String options, int millis) throws IOException {
    assertThat(parse("jdbc:mysql://localhost/db" + options).longestSilenceMillis())
        .isEqualTo(millis);
  }

  private MySqlSettings parse(String url) throws IOException {
    Path file = Files.writeString(folder.resolve("footfall.yaml"), "mysql: {url: '" + url + "'}");
    return SettingsText.read(file).parse().mysql();
  }
}
