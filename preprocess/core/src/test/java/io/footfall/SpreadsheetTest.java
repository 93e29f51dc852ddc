package io.footfall;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetTest {
  @Test
  void marksAFormulaWhereverACellMayStart() {
    for (String before : List.of("", ";", "a;", "a;\"", "a\t", "a\r", "a\n")) {
      for (String formula : List.of("=1", "+1", "-1", "@a", "\t1", "\r1")) {
        assertThat(Spreadsheet.asText(before + formula)).isEqualTo(before + "'" + formula);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a;", "/a-b?c=1", "Bot (compatible; +https://example.com)", "\"=1"})
  void leavesOtherTextAlone(String text) {
    assertThat(Spreadsheet.asText(text)).isEqualTo(text);
  }
}
