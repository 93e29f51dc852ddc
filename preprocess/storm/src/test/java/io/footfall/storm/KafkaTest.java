package io.footfall.storm;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.enrich.HashKey;
import io.footfall.settings.SettingsText;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaTest {
  @ParameterizedTest
  @CsvSource({"720h,86400000", "1h,3600000"})
  void deadLettersLastNoLongerThanKeepDays(String keep, String millis) {
    String yaml = "{stream: {keep: %s}, privacy: {keep_days: 1}}".formatted(keep);
    Plan plan =
        new Plan(
            new SettingsText("footfall.yaml", yaml),
            new HashKey("one key for every test"),
            Map.of(),
            false);

    assertThat(plan.kafka().deadLetterTopic().configs())
        .isEqualTo(Map.of("retention.ms", millis, "segment.ms", millis));
  }
}
