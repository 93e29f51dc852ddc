package io.footfall.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.settings.MySqlSettings;
import io.footfall.settings.SettingsText;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
  private static final MySqlSettings SETTINGS =
      new SettingsText("footfall.yaml", "mysql: {url: 'jdbc:mysql://localhost/a', user: ann}")
          .parse()
          .mysql();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1045 | (using password: NO)  | refuses the user ann without a password; give one in
          1045 | (using password: YES) | refuses the user ann; check mysql.user, and the password in
          1698 | ''                    | refuses the user ann; check mysql.user, and the password in
          """)
  void aRefusedLoginSaysWhetherThePasswordIsMissing(int code, String ending, String words) {
    SQLException fault = new SQLException("Access denied for user ann " + ending, "28000", code);

    assertThat(Faults.explain("export to", SETTINGS, fault))
        .hasMessageEndingWith(words + " FOOTFALL_MYSQL_PASSWORD or mysql.password_file.");
  }
}
