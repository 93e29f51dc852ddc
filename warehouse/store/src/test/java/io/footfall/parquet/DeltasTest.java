package io.footfall.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.junit.jupiter.api.Test;

class DeltasTest {
  private final Random random = new Random(1);

  /** Hive reads with the library. The counts lie around the size of a block. */
  @Test
  void theLibraryReadsStepsOfEveryWidth() throws IOException {
    for (int count : new int[] {1, 2, 127, 128, 129, 130, 1000}) {
      for (int bits = 0; bits <= Long.SIZE; bits++) {
        long[] numbers = walk(count, bits);
        PageBuffer page = new PageBuffer();
        Deltas.write(numbers, count, page);

        DeltaBinaryPackingValuesReader reader = new DeltaBinaryPackingValuesReader();
        ByteBufferInputStream in =
            ByteBufferInputStream.wrap(ByteBuffer.wrap(page.bytes(), 0, page.length()));
        reader.initFromPage(count, in);
        long[] read = new long[count];
        Arrays.setAll(read, any -> reader.readLong());
        assertThat(read).as("%s steps of %s bits", count, bits).isEqualTo(numbers);
        assertThat(in.available()).isZero();
      }
    }
  }

  private long[] walk(int count, int bits) {
    long[] numbers = new long[count];
    numbers[0] = random.nextLong();
    for (int i = 1; i < count; i++) {
      numbers[i] = numbers[i - 1] + (bits == 0 ? 3 : random.nextLong() >> (Long.SIZE - bits));
    }
    return numbers;
  }
}
