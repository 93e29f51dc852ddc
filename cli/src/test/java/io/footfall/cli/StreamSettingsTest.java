package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamSettingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stream  | site: example.com                                  | set stream.kafka
          stream  | stream: {kafka: "localhost:9092"}                  | set mysql.url or stream.search.url
          stream  | stream: {kafka: localhost}                         | brokers such as localhost:9092
          stream  | stream: {topics: a}                                | did you mean stream.topic?
          stream  | stream: {topic: a, dead_letters: a}                | must differ from stream.topic
          stream  | stream: {keep: 0h}                                 | a time such as 90m or 24h
          stream  | stream: {search: {url: "https://me:hush@localhost"}} | use password_file
          stream  | stream: {search: {url: "localhost:9200"}}          | a URL such as http://localhost:9200
          stream  | stream: {search: {url: "http://localhost:99999"}}  | a URL such as http://localhost:9200
          collect | collect: {listen: 4545, landing: in, kafka: true}  | set stream.kafka
          """)
  void areRefusedWithTheirCureBeforeAnythingStarts(String command, String yaml, String cure)
      throws IOException {
    Sandbox box = new Sandbox(folder);

    Sandbox.Result result = box.attempt(command, "--config", box.write("footfall.yaml", yaml));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(cure).doesNotContain("hush");
    assertThat(box.data).doesNotExist();
  }
}
