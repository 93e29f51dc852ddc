package io.footfall.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.table.Rejects;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchTest {
  private final Random random = new Random(1);

  @Test
  void byteSearchesAgreeWithPlainLoops() {
    byte[] alphabet = {
      0, 1, '\n', '\r', 14, ' ', '!', '[', '\\', ']', 'a', 'a', 127, -128, -96, -1
    };
    for (int trial = 0; trial < 20_000; trial++) {
      byte[] bytes = new byte[1 + random.nextInt(40)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = random.nextInt(3) > 0 ? (byte) 'x' : alphabet[random.nextInt(alphabet.length)];
      }
      int to = random.nextInt(bytes.length + 1);
      int from = random.nextInt(to + 1);
      byte[] other = bytes.clone();
      other[random.nextInt(other.length)]++;

      assertThat(Bytes.find(bytes, from, to, ' ')).isEqualTo(first(from, to, i -> bytes[i] == ' '));
      assertThat(Bytes.findBelow(bytes, from, to, 14))
          .isEqualTo(first(from, to, i -> bytes[i] >= 0 && bytes[i] < 14));
      assertThat(Bytes.isPlain(bytes, from, to))
          .isEqualTo(first(from, to, i -> bytes[i] < 0 || bytes[i] == '\\') == to);
      assertThat(Bytes.equal(bytes, from, other, from, to - from))
          .isEqualTo(Arrays.equals(bytes, from, to, other, from, to));
    }
  }

  @Test
  void aTextDictionaryAgreesWithAMap() {
    TextDictionary dictionary = new TextDictionary();
    for (int count : new int[] {20_000, 10, 3000}) {
      Map<String, Integer> codes = new HashMap<>();
      for (int i = 0; i < count; i++) {
        String text = text(count);
        byte[] bytes = ("." + text).getBytes(UTF_8);
        int code =
            !codes.containsKey(text) && random.nextBoolean()
                ? dictionary.append(bytes, 1, bytes.length)
                : dictionary.intern(text);
        codes.putIfAbsent(text, codes.size() + 1);
        assertThat(code).isEqualTo(codes.get(text));
      }
      codes.forEach((text, code) -> assertThat(dictionary.text(code)).isEqualTo(text));
      assertThat(dictionary.intern(null)).isEqualTo(TextDictionary.NULL);
      dictionary.clear();
    }
  }

  @Test
  void aNumberDictionaryAgreesWithAMap() {
    NumberDictionary dictionary = new NumberDictionary();
    Map<Long, Integer> codes = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      long value = (long) (random.nextInt(2000) - 1000) << random.nextInt(52);
      assertThat(dictionary.contains(value)).isEqualTo(codes.containsKey(value));
      codes.putIfAbsent(value, codes.size() + 1);
      assertThat(dictionary.intern(value)).isEqualTo(codes.get(value));
    }
    codes.forEach((value, code) -> assertThat(dictionary.value(code)).isEqualTo(value));
    assertThat(dictionary.intern(NumberColumn.NULL)).isZero();
  }

  @Test
  void textColumnsAgreeWithListsAsTheyAreFilledCopiedAndCleared() {
    List<TextColumn> columns = Stream.generate(TextColumn::new).limit(3).toList();
    List<List<String>> lists = Stream.<List<String>>generate(ArrayList::new).limit(3).toList();
    for (int step = 0; step < 30_000; step++) {
      int to = random.nextInt(3);
      int from = random.nextInt(3);
      TextColumn column = columns.get(to);
      TextColumn source = columns.get(from);
      List<String> list = lists.get(to);
      List<String> sourceList = new ArrayList<>(lists.get(from));
      int action = random.nextInt(100);
      if (action < 2) {
        column.clear();
        list.clear();
      } else if (action < 4) {
        column.derive(source, code -> reversed(source.dictionary().text(code)));
        list.clear();
        sourceList.forEach(text -> list.add(reversed(text)));
      } else if (action < 8) {
        column.addNulls(2);
        list.addAll(Collections.nCopies(2, null));
      } else if (action < 50 || sourceList.isEmpty()) {
        String text = new String(text(12).getBytes(UTF_8), UTF_8);
        column.add(text);
        list.add(text);
      } else {
        int row = random.nextInt(sourceList.size());
        column.add(source, row);
        list.add(sourceList.get(row));
      }
      assertThat(IntStream.range(0, column.size()).mapToObj(column::text).toList()).isEqualTo(list);
    }
  }

  @Test
  void textIsOrderedByItsBytesWithNullFirst() {
    TextColumn column = new TextColumn();
    Stream.of(null, "", "B", "a", "ab", "é", "日", "😀").forEach(column::add);
    for (int left = 0; left < column.size(); left++) {
      for (int right = 0; right < column.size(); right++) {
        assertThat(Integer.signum(column.compare(left, column, right)))
            .isEqualTo(Integer.compare(left, right));
      }
    }
  }

  @Test
  void aNumberColumnKeepsItsRowsAsItGrows() {
    NumberColumn source = new NumberColumn();
    LongStream.range(0, 100).forEach(source::add);
    NumberColumn column = new NumberColumn();
    column.add(7);
    column.addRepeated(NumberColumn.NULL, 40);
    column.addAll(source, new int[] {99, 0, 99});
    assertThat(Arrays.copyOf(column.values(), column.size()))
        .hasSize(44)
        .startsWith(7, NumberColumn.NULL)
        .endsWith(NumberColumn.NULL, 99, 0, 99);
  }

  @Test
  void aBatchOfFewLongTextsIsFullToo() {
    Batch batch = new Batch(Rejects.TABLE);
    while (!batch.isFull() && batch.rows() < 100) {
      batch.text(Rejects.FILE).add(batch.rows() + "x".repeat(1 << 20));
    }
    assertThat(batch.rows()).isBetween(2, 64);
    batch.clear();
    assertThat(batch.rows()).isZero();
    assertThat(batch.isFull()).isFalse();
  }

  private String text(int choices) {
    int choice = random.nextInt(choices);
    return choice == 0 ? "" : "日x".repeat(choice % 7) + choice;
  }

  private static String reversed(String text) {
    return text == null ? "none" : new StringBuilder(text).reverse().toString();
  }

  private static int first(int from, int to, IntPredicate wanted) {
    return IntStream.range(from, to).filter(wanted).findFirst().orElse(to);
  }
}
