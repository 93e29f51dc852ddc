package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CompletionTest {
  @Test
  void offersValuesAsTheManualSpellsThem() {
    assertThat(Completion.script().lines().filter(line -> line.contains("_args=(")))
        .anyMatch(line -> line.contains("FORMAT_option_args=(\"table\" \"csv\" \"json\")"))
        .anyMatch(line -> line.contains("(\"hourly\" \"daily\")"));
  }
}
