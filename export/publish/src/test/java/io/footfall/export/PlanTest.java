package io.footfall.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.table.Table;
import io.footfall.table.VisitorDays;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanTest {
  private static final Table TABLE = VisitorDays.TABLE;
  private static final LocalDate FIRST = LocalDate.parse("2026-05-01");
  private static final LocalDate SECOND = FIRST.plusDays(1);
  private static final LocalDate THIRD = FIRST.plusDays(2);
  private static final Receipt TWO_DAYS = receipt(Map.of(FIRST, "a", SECOND, "a"));

  @Test
  void movesNewAndChangedDaysAndRemovesThoseThatWent() {
    Plan plan = plan(Schema.shape(TABLE), receipt(Map.of(SECOND, "b", THIRD, "b")));

    assertThat(plan.reshapes()).isFalse();
    assertThat(plan.changes().get(0).days()).containsExactly(SECOND, THIRD);
    assertThat(plan.changes().get(0).outdated()).contains("05-01", "05-02", "05-03");
  }

  @Test
  void leavesEqualStampsAlone() {
    assertThat(plan(Schema.shape(TABLE), TWO_DAYS).changes()).isEmpty();
  }

  @Test
  void rebuildsATableThatHasOtherColumns() {
    Plan plan = plan(Schema.shape(TABLE).subList(0, 3), TWO_DAYS);

    assertThat(plan.reshapes()).isTrue();
    assertThat(plan.changes())
        .containsExactly(new Plan.Change(TABLE, true, "TRUE", Set.of(FIRST, SECOND)));
  }

  @Test
  void rebuildsTheTablesOfAnOlderSchema() {
    Receipt upgraded = new Receipt(Schema.VERSION + 1, "ours", 1, TWO_DAYS.stamps());
    Plan plan = plan(Schema.shape(TABLE), upgraded);

    assertThat(plan.obstacle(false)).isNull();
    assertThat(plan.changes()).extracting(Plan.Change::create).containsExactly(true);
  }

  @Test
  void refusesExportedTablesThatHaveLostTheirReceipt() {
    Inventory tables = new Inventory(Map.of(TABLE.name(), Schema.shape(TABLE)), Set.of());
    Plan plan = Plan.of(tables, Receipt.NONE, TWO_DAYS, List.of(TABLE), false);

    assertThat(plan.obstacle(false)).contains("--replace");
    assertThat(plan.obstacle(true)).isNull();
  }

  private static Receipt receipt(Map<LocalDate, String> stamps) {
    return new Receipt(Schema.VERSION, "ours", 1, Map.of(TABLE.name(), stamps));
  }

  private static Plan plan(List<String> shape, Receipt after) {
    Inventory tables =
        new Inventory(
            Map.of(TABLE.name(), shape, Receipt.HEAD, List.of(), Receipt.DAYS, List.of()),
            Set.of());
    return Plan.of(tables, TWO_DAYS, after, List.of(TABLE), false);
  }
}
