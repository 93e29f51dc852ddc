package io.footfall.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.UsageException;
import io.footfall.figures.FigureSource;
import io.footfall.figures.Period;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.web.util.UriComponentsBuilder;

class QuestionTest {
  private static final FigureSource.State STATE =
      new FigureSource.State(
          "1",
          ZoneOffset.UTC,
          List.of("example.com"),
          LocalDate.of(2025, 1, 1),
          LocalDate.of(2025, 3, 20),
          Map.of("example.com", Period.range(LocalDate.of(2025, 1, 5), LocalDate.of(2025, 1, 9))));

  @ParameterizedTest
  @CsvSource({
    "from=&to=, 2025-02-19 to 2025-03-20, 2025-01-20 to 2025-02-18",
    "site=www.example.com, 2025-01-05 to 2025-01-09, 2024-12-31 to 2025-01-04",
    "site=example.com&from=2025-01-08, 2025-01-08 to 2025-01-09, 2025-01-06 to 2025-01-07",
    "to=2025-01-30, 2025-01-01 to 2025-01-30, 2024-12-02 to 2024-12-31",
    "from=2025-03-19, 2025-03-19 to 2025-03-20, 2025-03-17 to 2025-03-18",
    "from=2025-04-01, 2025-04-01, 2025-03-31",
    "from=2025-03-01&to=2025-03-31, 2025-03-01 to 2025-03-31, 2025-02-01 to 2025-02-28",
    "from=2024-01-01&to=2024-12-31, 2024-01-01 to 2024-12-31, 2023-01-01 to 2023-12-31",
    "from=2025-01-01&to=2025-03-31, 2025-01-01 to 2025-03-31, 2024-10-01 to 2024-12-31"
  })
  void fillsInTheRange(String query, String days, String before) {
    assertThat(period(query)).hasToString(days);
    assertThat(period(query).previous()).hasToString(before);
  }

  @ParameterizedTest
  @CsvSource({
    "from=2025-02-30, the calendar lacks it",
    "to=+12025-01-01, give a day",
    "from=1925-03-20, at most 100 years",
    "limit=0, from 1 to 1000",
    "limit=99999999999, from 1 to 1000",
    "compare=yes, true or false",
    "site=a&site=b, site twice"
  })
  void refuses(String query, String words) {
    assertThatThrownBy(() -> period(query))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(words);
  }

  @Test
  void takesASiteAsTheCommandsDoAndRefusesAnUnknownOneInAFilterToo() {
    assertThat(parse(Map.of("site", List.of("https://www.Example.com/"))).selection(STATE).site())
        .isEqualTo("example.com");
    assertThat(parse(Map.of("filter", List.of("site:www.example.com"))).selection(STATE).filters())
        .hasToString("[site:example.com]");
    assertThatThrownBy(() -> parse(Map.of("filter", List.of("site:example.org"))).selection(STATE))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("no line of it was imported");
  }

  @Test
  void takesTwentyFiltersButNoMore() {
    List<String> filters = IntStream.range(0, 21).mapToObj(i -> "page:/" + i).toList();
    assertThat(parse(Map.of("filter", filters.subList(0, 20))).selection(STATE).filters())
        .hasSize(20);
    assertThatThrownBy(() -> parse(Map.of("filter", filters)).selection(STATE))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("20");
  }

  private static Period period(String query) {
    return parse(UriComponentsBuilder.newInstance().query(query).build().getQueryParams())
        .period(STATE);
  }

  private static Question parse(Map<String, List<String>> parameters) {
    return Question.parse(parameters, 10, Question.MOST_ROWS_SHOWN);
  }
}
