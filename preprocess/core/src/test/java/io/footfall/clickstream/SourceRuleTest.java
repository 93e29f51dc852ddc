package io.footfall.clickstream;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.footfall.Logs;
import io.footfall.Tables;
import io.footfall.table.Visits;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class SourceRuleTest {
  @ParameterizedTest
  @CsvFileSource(resources = "sources.txt", delimiter = '|')
  void creditsAVisit(
      String target, String referrer, String channel, String host, String keyword, String campaign)
      throws IOException {
    Tables tables = Clickstream.of("site: example.com", Logs.view(0, target, referrer));
    assertThat(Iterables.getOnlyElement(tables.rows(Visits.TABLE)))
        .extractingByKeys("channel", "referrer_host", "keyword", "campaign")
        .as("%s from %s", target, referrer)
        .containsExactly(channel, host, keyword, campaign);
  }
}
