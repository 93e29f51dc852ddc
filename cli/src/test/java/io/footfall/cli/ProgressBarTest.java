package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  @Test
  void showsPartRateAndTimeLeft() {
    ProgressBar.Stage stage =
        new ProgressBar.Stage("Reading", 1_000_000_000, true, 0, new LongAdder());
    stage.done().add(250_000_000);

    assertThat(stage.describe(Duration.ofSeconds(2).toNanos()))
        .isEqualTo("Reading     [#####---------------]   25%  250.0 MB  125.0 MB/s  6s left");
  }

  @Test
  void writesNothingButNoticesWhereThereIsNoTerminal() {
    StringWriter err = new StringWriter();
    try (ProgressBar bar =
        new ProgressBar(
            new Console(
                new PrintWriter(new StringWriter()), new PrintWriter(err), false, Map.of(), 1))) {
      bar.beginBytes("Reading", 10);
      bar.notice("Passed over a\033[2J.log.");
    }

    assertThat(err).hasToString("Passed over a%1B[2J.log.\n");
  }
}
