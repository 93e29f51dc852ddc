package io.footfall;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintableTest {
  @Test
  void encodesWhatCouldMoveTheCursorOrTurnTheText() {
    assertThat(Printable.of("a\033[2J\t\n\u202Eb 日志 😀"))
        .isEqualTo("a%1B[2J%09%0A%E2%80%AEb 日志 😀");
  }

  @Test
  void quotesJustTheFirstLineOfAFailure() {
    assertThat(Printable.firstLine(new Exception("\nNo \033room\r\n  at a")))
        .isEqualTo("No %1Broom");
    assertThat(Printable.firstLine(new Exception("a".repeat(999)))).hasSize(300);
    assertThat(Printable.firstLine(new Exception("No room. \n  at a"))).isEqualTo("No room");
    assertThat(Printable.firstLine(new IllegalStateException())).isEqualTo("IllegalStateException");
  }

  @ParameterizedTest
  @CsvSource({"abcd, abcd", "abcde, abc…", "😀😀😀😀, 😀😀😀😀", "a😀😀😀😀😀😀😀, a😀😀…"})
  void cutsBetweenCharacters(String text, String shown) {
    assertThat(Printable.of(text, 4)).isEqualTo(shown);
  }
}
