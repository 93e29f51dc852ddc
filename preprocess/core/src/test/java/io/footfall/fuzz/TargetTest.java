package io.footfall.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.Logs;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TargetTest {
  /** Jazzer's inputs are short. With these, work that grows as a square would not end. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PASTED")
  void holdsForLinesOfNearlyAMebibyte(Target target) throws IOException {
    Random random = new Random(1);
    for (int i = 0; i < 20; i++) {
      String seed = Logs.pick(random, target.seeds());
      int at = random.nextInt(seed.length() - 3);
      String piece = seed.substring(at, at + 1 + random.nextInt(3));
      target.check(
          (seed.substring(0, at) + piece.repeat(300_000) + seed.substring(at)).getBytes(UTF_8));
    }
  }

  @ParameterizedTest
  @EnumSource
  void holdsForItsFirstInputsCutAnywhere(Target target) throws IOException {
    assertThat(target.seeds()).isNotEmpty();
    for (String seed : target.seeds()) {
      byte[] bytes = seed.getBytes(UTF_8);
      for (int length = bytes.length; length > 0; length -= target == Target.COMBINED ? 7 : 1) {
        target.check(Arrays.copyOf(bytes, length));
      }
    }
  }
}
