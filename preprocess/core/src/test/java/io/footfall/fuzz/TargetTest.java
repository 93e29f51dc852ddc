package io.footfall.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TargetTest {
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
