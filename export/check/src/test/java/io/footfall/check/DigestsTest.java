package io.footfall.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.export.Row;
import io.footfall.table.FieldType;
import io.footfall.table.Table;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DigestsTest {
  private static final String DAY = "2026-05-01";

  @Test
  void ignoresTheOrderOfRows() {
    assertThat(compare(List.of(row("a", 1L), row("b", 2L)), List.of(row("b", 2L), row("a", 1L))))
        .isEmpty();
  }

  @Test
  void seesValuesThatChangedPlaces() {
    assertThat(compare(List.of(row("a", 1L), row("b", 2L)), List.of(row("a", 2L), row("b", 1L))))
        .containsExactly("t 2026-05-01: values are in other rows here than there");
  }

  @Test
  void seesChangesThatCancelOut() {
    assertThat(compare(List.of(row("a", 1L), row("a", 3L)), List.of(row("a", 2L), row("a", 2L))))
        .containsExactly("t 2026-05-01: hits has other values here than there");
  }

  @Test
  void tellsNullFromEmptyAndFromZero() {
    assertThat(compare(List.of(row(null, null)), List.of(row("", 0L)))).hasSize(2);
  }

  @Test
  void seesARowThatIsThereTwice() {
    assertThat(compare(List.of(row("a", 1L), row("a", 1L)), List.of()))
        .containsExactly("t 2026-05-01: rows: 2 here, 0 there");
  }

  private static Row row(String path, Long hits) {
    return new Row(DAY, Arrays.<Object>asList(path, hits));
  }

  private static List<String> compare(List<Row> ours, List<Row> theirs) {
    return digest(ours).differences(digest(theirs), "here", "there", Set.of(LocalDate.parse(DAY)));
  }

  private static Digests digest(List<Row> rows) {
    Table.Builder fields = new Table.Builder();
    fields.add("path", FieldType.TEXT, "");
    fields.add("hits", FieldType.BIGINT, "");
    Digests digests = new Digests(fields.byDay("t", ""));
    rows.forEach(digests::add);
    return digests;
  }
}
