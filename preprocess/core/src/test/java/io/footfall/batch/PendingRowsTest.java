package io.footfall.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.table.Field;
import io.footfall.table.Hits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PendingRowsTest {
  private static final List<Field> TEXTS = List.of(Hits.IP, Hits.PATH, Hits.QUERY, Hits.HOST);

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"1, 1", "3, 1", "40, 9", "5000, 9", "40, 3000"})
  void rowsArriveAsGivenAndEachTextHasOneCode(int distinct, int longest) {
    Batch batch = new Batch(Hits.TABLE);
    PendingRows pending = new PendingRows(batch, TEXTS, List.of(Hits.BYTES));
    List<List<String>> rows = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      String seldom = random.nextInt(500) == 0 ? "seldom" : null;
      rows.add(Arrays.asList(text(distinct, 3), text(distinct, longest), seldom, null));
      rows.get(row).forEach(text -> add(pending, text));
      pending.addNumber(row);
      pending.endRow();
      if (random.nextInt(700) == 0) {
        pending.flush();
      }
    }
    pending.flush();

    for (Field field : TEXTS) {
      TextColumn column = batch.text(field);
      List<String> given = rows.stream().map(row -> row.get(TEXTS.indexOf(field))).toList();
      assertThat(IntStream.range(0, column.size()).mapToObj(column::text)).isEqualTo(given);
      assertThat(column.dictionary().size() - 1L)
          .isEqualTo(given.stream().filter(Objects::nonNull).distinct().count());
    }
    assertThat(Arrays.stream(batch.numbers(Hits.BYTES).values(), 0, batch.rows()))
        .containsExactlyElementsOf(IntStream.range(0, 3000).asLongStream().boxed().toList());
  }

  /** Many have one length and differ only at the end. One is empty. */
  private String text(int distinct, int longest) {
    int choice = random.nextInt(distinct + 1) - 1;
    if (choice <= 0) {
      return choice < 0 ? null : "";
    }
    return "é".repeat(choice * 97 % longest) + choice;
  }

  private static void add(PendingRows pending, String text) {
    if (text == null) {
      pending.addNullText();
    } else {
      byte[] framed = ("<" + text + ">").getBytes(UTF_8);
      pending.addText(framed, 1, framed.length - 1);
    }
  }
}
