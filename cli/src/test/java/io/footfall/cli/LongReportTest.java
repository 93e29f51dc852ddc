package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.figures.Figures;
import io.footfall.figures.Options;
import io.footfall.figures.Period;
import io.footfall.figures.Selection;
import io.footfall.figures.Tables;
import io.footfall.figures.WarehouseTables;
import io.footfall.store.DataFolder;
import java.time.LocalDate;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A report of many days reads some tables once for all of its panels. */
class LongReportTest extends SandboxTestBase {
  @ParameterizedTest
  @ValueSource(ints = {1, 25})
  void showsWhatEachPanelShowsAlone(int firstDay) throws Exception {
    box.take("access.log", twoMonths());
    Selection selection =
        new Selection(
            null, Period.range(LocalDate.of(2025, 3, firstDay), LocalDate.of(2025, 4, 18)));
    Options options = Shown.ALL_ROWS.withCompare(true);

    try (Figures alone = new Figures(tables(), selection);
        Figures together = new Figures(tables(), selection)) {
      together.tables().expectAllPanels();
      assertThat(alone.panel("cohorts", options).rows()).isNotEmpty();
      for (String id : Shown.panelIds()) {
        assertThat(together.panel(id, options)).isEqualTo(alone.panel(id, options));
      }
    }
  }

  private Tables tables() {
    return new WarehouseTables(new DataFolder(box.data).snapshot(), box.folder);
  }

  private static String twoMonths() {
    Random random = new Random(3);
    StringBuilder log = new StringBuilder();
    for (int hit = 0; hit < 600; hit++) {
      int day = hit / 10;
      log.append(
          Sandbox.line(
              "192.0.2." + random.nextInt(10 + day),
              "%02d/%s/2025:%02d:00:00 +0000"
                  .formatted(day % 30 + 1, day < 30 ? "Mar" : "Apr", hit % 10),
              "/p" + random.nextInt(5),
              200,
              "-",
              random.nextInt(6) == 0 ? "curl/8.5.0" : Sandbox.FIREFOX));
    }
    return log.toString();
  }
}
