package io.footfall.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.UsageException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportSettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          host: mail.example.com, user: a                | STARTTLS | 587
          host: mail.example.com, user: a, security: tls | TLS      | 465
          host: mail.example.com, security: none         | NONE     | 25
          host: mail.example.com, port: 465              | TLS      | 465
          host: a.test, port: 465, security: starttls    | STARTTLS | 465
          host: localhost, user: a, security: none       | NONE     | 25
          host: "::1", user: a, security: none, port: 26 | NONE     | 26
          """)
  void thePortAndTheSecurityFollowEachOther(String keys, MailSettings.Security security, int port) {
    MailSettings mail = parse("mail: {from: a@example.com, " + keys + "}").mail();

    assertThat(mail.security()).isEqualTo(security);
    assertThat(mail.port()).isEqualTo(port);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mail: {host: mail.example.com, user: a, security: none}    | in the clear
          mail: {host: 127.0.0.1.example.com, user: a, security: none} | in the clear
          mail: {host: "mail.example.com:587"}                       | with no port
          mail: {host: localhost}                                    | mail.from must be
          mail: {host: localhost, port: 70000}                       | from 1 to 65535
          mail: {host: localhost, password: x}                       | use mail.password_file
          mail: {host: localhost, password_file: x}                  | needs mail.user
          report: {subscriptions: [{to: a@example.com}]}             | needs a mail server
          {report: {subscriptions: [{site: a}]}, mail: {host: a}}    | must give an address
          {report: {subscriptions: [{to: a@b, site: }]}, mail: {host: a}} | site with no name
          report: {wait: soon}                                       | 30m or 6h
          """)
  void refuses(String yaml, String complaint) {
    assertThatThrownBy(() -> parse(yaml))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(complaint);
  }

  private static ReportSettings parse(String yaml) {
    return new SettingsText("footfall.yaml", yaml).parse().report();
  }
}
