package io.footfall.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.table.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticTest {
  private static final String QUERY = "SELECT day, -- it's one\n'; -- /*' AS n FROM hits";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- @column n TEXT\n%s;",
        "-- @column n TEXT\n%s; -- that's all",
        "-- @column n TEXT\r\n%s;\r\n\r\n-- SELECT 1;\r\n/* or\r\n2 */\r\n",
        "/*\n * Ann's\n */\n-- @column n TEXT\n%s",
        "-- @column n TEXT\n/* by\nday */ %s"
      })
  void commentsMayStandAroundTheQuery(String file) {
    Statistic statistic = Statistic.parse("mine", file.formatted(QUERY));

    assertThat(statistic.query()).isEqualTo(QUERY);
    assertThat(statistic.table().fields()).extracting(Field::name).containsExactly("n");
  }

  @Test
  void aFileWithNoQueryIsNamed() {
    assertThatThrownBy(() -> Statistic.parse("mine", "-- @column n TEXT\n-- SELECT 1"))
        .hasMessageContaining("mine.hql: it has comments alone");
  }
}
