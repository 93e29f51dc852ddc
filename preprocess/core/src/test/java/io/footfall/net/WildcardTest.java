package io.footfall.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class WildcardTest {
  @Test
  void aWildcardAgreesWithARegularExpression() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String pattern = word(random, "a?.**");
      String text = word(random, "aa?.");
      assertThat(new Wildcard(pattern).matches(text))
          .as("%s on %s", pattern, text)
          .isEqualTo(text.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q")));
    }
  }

  private static String word(Random random, String letters) {
    StringBuilder word = new StringBuilder();
    random
        .ints(random.nextInt(6), 0, letters.length())
        .forEach(i -> word.append(letters.charAt(i)));
    return word.toString();
  }
}
