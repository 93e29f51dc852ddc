package io.footfall.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.settings.SettingsText;
import io.footfall.table.Table;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogTest {
  private static final String HEADER = "-- @column n INT\n";

  @Test
  void aGoalMayHaveTheNameOfAStatisticThatReadsIt() {
    Catalog catalog =
        new Catalog(
            Map.of("signups", HEADER + "SELECT day, reached AS n FROM stats_conversions"),
            new SettingsText("footfall.yaml", "goals: {Signups: /thanks}").parse());

    assertThat(inputs(catalog, "signups")).containsExactly("stats_conversions");
    assertThat(inputs(catalog, "stats_conversions")).containsExactly("pageviews", "visits");
  }

  @Test
  void aColumnOrCommentMakesNoCircle() {
    Catalog catalog =
        new Catalog(
            Map.of(
                "orders", HEADER + "SELECT day, 1 AS n, 2 AS income FROM hits -- for income\nh",
                "income", HEADER + "SELECT day, n FROM orders"));

    assertThat(inputs(catalog, "orders")).containsExactly("hits");
    assertThat(inputs(catalog, "income")).containsExactly("orders");
  }

  @Test
  void twoThatReadEachOtherAreRefused() {
    Map<String, String> own =
        Map.of("a", HEADER + "SELECT * FROM b", "b", HEADER + "SELECT * FROM a");
    assertThatThrownBy(() -> new Catalog(own)).hasMessageContainingAll("a, b", "circle");
  }

  private static List<String> inputs(Catalog catalog, String name) {
    return catalog.statistics().stream()
        .filter(statistic -> statistic.table().name().equals(name))
        .flatMap(statistic -> catalog.inputsOf(statistic).stream())
        .map(Table::name)
        .toList();
  }
}
