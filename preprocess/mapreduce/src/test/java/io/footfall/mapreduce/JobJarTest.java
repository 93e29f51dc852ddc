package io.footfall.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.clean.LineAccount;
import org.junit.jupiter.api.Test;

class JobJarTest {
  @Test
  void accountsForEveryLineRead() {
    LineAccount account = new LineAccount(1, 2, 3, 4, 5);
    String kinds = "hits 1, rejected 2, skipped 3, already imported 4, pending 5";

    assertThat(JobJar.describe(account)).isEqualTo("Lines read 15: " + kinds);
    assertThat(JobJar.describe(account.plus(new LineAccount(0, 0, 0, 0, 0, 6))))
        .isEqualTo("Lines read 21: " + kinds + ", withheld 6");
  }
}
