package io.footfall.line;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteSource;
import io.footfall.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineReaderTest {
  private static final String UNENDED = " (no line end)";

  @Test
  void splitsLines() throws IOException {
    assertLines("");
    assertLines("one\n", "one");
    assertLines("one\na line of more than eight bytes\n", "one", "a line of more than eight bytes");
    assertLines("\n\none\n\n", "", "", "one", "");
    assertLines("one\ntwo", "one", "two" + UNENDED);
    assertLines("a\tb\013c\fd\0e 日志\n", "a\tb\013c\fd\0e 日志");
  }

  @Test
  void dropsTrailingBlanksAndByteOrderMarks() throws IOException {
    assertLines(" one \t \n  \ntwo ", " one", "", "two" + UNENDED);
    assertLines("\uFEFFone\n\uFEFF\n\uFEFFjoined by cat\n", "one", "", "joined by cat");
  }

  @Test
  void dropsTheNulsThatTruncationLeaves() throws IOException {
    assertLines("\0\0\0one\n\0\0two\n\0\0", "one", "two");
    assertLines("\0\0\0");
    assertThat(read(stream("\0".repeat(3 * LineReader.LIMIT) + "one\n"), 64))
        .containsExactly("one");
  }

  @Test
  void takesMixedLineEndsOneAtATime() throws IOException {
    assertThat(read(stream("a\r\nb\nc\rd\n\re\n"), 2)).containsExactly("a", "b", "c", "d", "", "e");
  }

  @ParameterizedTest
  @CsvSource({"-1, -1", "0, 0", "1, 1", "2, 1", "70000, 1"})
  void givesAnOverlongLineAsOneByteMoreThanTheLimit(int excess, int given) throws IOException {
    for (int bufferSize : new int[] {1, 1 << 16, 4 << 20}) {
      String log = "a\n" + "x".repeat(LineReader.LIMIT + excess) + "\r\nbc\n";
      assertThat(read(stream(log), bufferSize))
          .extracting(String::length)
          .containsExactly(1, LineReader.LIMIT + given, 2);
    }
  }

  @Test
  void passesFiftyMegabytesInBoundedMemory() throws IOException {
    ByteSource megabyte = ByteSource.wrap("x".repeat(1_000_000).getBytes(UTF_8));
    ByteSource line = ByteSource.concat(Collections.nCopies(50, megabyte));
    LineReader reader =
        new LineReader(new SequenceInputStream(line.openStream(), stream("\nnext\n")));

    assertThat(reader.advance()).isTrue();
    assertThat(
            new LineParser(Settings.defaults().formats())
                .parse(reader.bytes(), reader.start(), reader.end()))
        .isEqualTo(RejectReason.TOO_LONG);
    assertThat(reader.advance()).isTrue();
    assertThat(text(reader)).isEqualTo("next");
    assertThat(reader.number()).isEqualTo(2);
    assertThat(reader.bytes().length).isLessThanOrEqualTo(4 * LineReader.LIMIT);
  }

  @Test
  void doesNotTakeTheRestOfAGrowingLineForANewOne(@TempDir Path folder) throws IOException {
    Path log = Files.writeString(folder.resolve("live.log"), "half");
    try (InputStream input = new FileInputStream(log.toFile())) {
      LineReader reader = new LineReader(input);
      assertThat(reader.advance()).isTrue();
      Files.writeString(log, " and the rest\n", StandardOpenOption.APPEND);
      assertThat(reader.advance()).isFalse();
    }
  }

  /** Checks one log under every line ending, buffer size and place where a read may stop. */
  private static void assertLines(String log, String... expected) throws IOException {
    for (String ending : List.of("\n", "\r\n", "\r")) {
      byte[] bytes = log.replace("\n", ending).getBytes(UTF_8);
      for (int bufferSize : new int[] {1, 2, 3, 7, 8, 9, 64}) {
        for (int split = 0; split <= bytes.length; split++) {
          InputStream input =
              new SequenceInputStream(
                  new ByteArrayInputStream(bytes, 0, split),
                  new ByteArrayInputStream(bytes, split, bytes.length - split));
          assertThat(read(input, bufferSize))
              .as("%s, buffer of %s, split at %s", Arrays.toString(bytes), bufferSize, split)
              .containsExactly(expected);
        }
      }
    }
  }

  private static List<String> read(InputStream input, int bufferSize) throws IOException {
    List<String> lines = new ArrayList<>();
    LineReader reader = new LineReader(input, bufferSize);
    while (reader.advance()) {
      lines.add(text(reader) + (reader.ended() ? "" : UNENDED));
      assertThat(reader.number()).isEqualTo(lines.size());
    }
    return lines;
  }

  private static String text(LineReader reader) {
    return new String(reader.bytes(), reader.start(), reader.end() - reader.start(), UTF_8);
  }

  private static InputStream stream(String log) {
    return new ByteArrayInputStream(log.getBytes(UTF_8));
  }
}
