package io.footfall.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextMemoTest {
  private final List<String> asked = new ArrayList<>();
  private final TextMemo<String> memo =
      new TextMemo<>(
          text -> {
            asked.add(text);
            return text + "!";
          });

  @Test
  void aTextThatRecursInALaterBatchIsNotWorkedOutAgain() {
    assertThat(memo.mapDistinct(column(1, 3))).containsExactly("null!", "1!", "2!");
    assertThat(memo.mapDistinct(column(2, 4))).containsExactly("null!", "2!", "3!");
    assertThat(asked).containsExactly(null, "1", "2", "3");
  }

  @Test
  void pastItsRoomItForgetsButStaysRight() {
    TextColumn many = column(0, 200_000);
    assertThat(memo.mapDistinct(many)).isEqualTo(many.mapDistinct(text -> text + "!"));
    asked.clear();
    assertThat(memo.mapDistinct(column(0, 1))).containsExactly("null!", "0!");
    assertThat(asked).containsExactly("0");
  }

  private static TextColumn column(int from, int to) {
    TextColumn column = new TextColumn();
    IntStream.range(from, to).forEach(number -> column.add(Integer.toString(number)));
    return column;
  }
}
