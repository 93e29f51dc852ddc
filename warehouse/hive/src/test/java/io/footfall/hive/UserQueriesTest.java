package io.footfall.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserQueriesTest {
  private final UserQueries current = new UserQueries(Map.of("hits", "Q"), Map.of());
  private final UserQueries behind = new UserQueries(Map.of(), Map.of("hits", "Q"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select * from hits;                     | WITH `hits` AS (Q) select * from hits
          /* all */ SELECT h.* FROM hits h        | /* all */ WITH `hits` AS (Q) SELECT h.* FROM hits h
          with a as (select * from hits) select 1 | WITH `hits` AS (Q) , a as (select * from hits) select 1
          select count(*), 2 * 3 from hits        | select count(*), 2 * 3 from hits
          with hits as (select 1) select * from x | with hits as (select 1) select * from x
          explain select * from hits              | explain select * from hits
          """)
  void reordersColumnsOnlyWhereAQueryTakesThemAll(String given, String sent) {
    assertThat(current.rewrite(given)).isEqualTo(sent);
  }

  @Test
  void replacesATableThatIsBehindInEveryQuery() {
    assertThat(behind.rewrite("-- how many?\nselect count(*) from hits"))
        .isEqualTo("-- how many?\nWITH `hits` AS (Q) select count(*) from hits");
  }

  @Test
  void refusesAQueryThatCouldReachATableThatIsBehind() {
    assertThatThrownBy(
            () -> behind.rewrite("with hits as (select ip from hits) select ip from hits"))
        .hasMessageContaining("its table hits is not up to date");
  }
}
