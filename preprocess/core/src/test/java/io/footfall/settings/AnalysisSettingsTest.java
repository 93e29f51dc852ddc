package io.footfall.settings;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.UsageException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysisSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "/caf%C3%A9/menu, Café",
    "/café/, Café",
    "/shop?id=7, Seven",
    "/shop?id=8, Shop",
    "/shop%3Fid=7,",
    "/shop/,",
    "/a?id=x.pdf,",
    "/a.pdf?id=1, Shop"
  })
  void aPageBelongsToTheFirstSectionThatHasIt(String page, String section) {
    String yaml = "sections: {Café: /café/*, Seven: '/shop?id=7', Shop: [/shop, '*.pdf']}";
    assertThat(parse(yaml).sections().of(page)).isEqualTo(section);
  }

  @ParameterizedTest
  @CsvSource({
    "/caf%C3%A9/*, /caf%c3%a9/menu, true",
    "/caf%c3%a9/*, /caf%C3%A9/menu, true",
    "/caf%C3%A9, /café, true",
    "/café%20noir, /caf%C3%A9%20noir, true",
    "/%7Eann, /~ann, true",
    "/a%2A, /a*, true",
    "/a%2A, /ab, false",
    "/a%2Fb, /a/b, false"
  })
  void aPatternMatchesEverySpellingOfItsPage(String pattern, String page, boolean matches) {
    assertThat(parse("goals: {A: '%s'}".formatted(pattern)).goals().get(0).matches(page))
        .isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          goals: [{name: A, path: /a}]         | goals must hold lines of the form "Signed up: /welcome"
          goals: {A: thanks}                   | goals.A must be a pattern that starts with / or *
          goals: {A: }                         | goals gives no page for "A"
          goals: {A: /a, A: /b}                | goals.A is set twice
          goals: {A: /*a*b*c*d*e*}             | at most 200 characters and 5 wildcards
          sections: {"a\\nb": /a}              | sections must have names of one line
          goals: {A: '/pay?step=2'}            | "/pay?step=2", which can match no page; add step to pageviews.parameters
          sections: {A: '/?p=1&tab=*'}         | add tab to pageviews.parameters
          funnels: {F: [/a, '/b?q=*']}         | add q to pageviews.parameters
          funnels: {F: /a}                     | funnels.F must be a list of 2 to 10 steps
          funnels: {F: [/a, Ordr]}             | each the name of a goal, or a pattern
          funnels: {F: [/a, {B: /b, C: /c}]}   | must give each step one name
          """)
  void namesWhatIsWrong(String yaml, String complaint) {
    assertThatThrownBy(() -> parse(yaml))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("footfall.yaml, line 1", complaint);
  }

  @Test
  void takesThirtyGoalsAndTwoHundredPatterns() {
    assertThat(parse(goals(30)).goals()).hasSize(30);
    assertThatThrownBy(() -> parse(goals(31))).hasMessageContaining("keep at most 30");
    String sevenEach = goals(30).replaceAll("/\\d+", "[/a, /b, /c, /d, /e, /f, /g]");
    assertThatThrownBy(() -> parse(sevenEach)).hasMessageContaining("210 patterns");
  }

  private static String goals(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> i + ": /" + i)
        .collect(joining(", ", "goals: {", "}"));
  }

  private static AnalysisSettings parse(String yaml) {
    return new SettingsText("footfall.yaml", yaml).parse().analysis();
  }
}
