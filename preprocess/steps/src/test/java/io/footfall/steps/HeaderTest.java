package io.footfall.steps;

import static io.footfall.steps.TestWarehouse.chunk;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.footfall.clean.Cleaner;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.HashKey;
import io.footfall.enrich.Origin;
import io.footfall.line.LineReader;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A W3C header governs the lines below it, however the log is cut on its way. */
class HeaderTest {
  /** Each line fits both headers, so that the wrong one would give a wrong path. */
  private static final String LOG =
      """
      #Version: 1.0
      #Fields: date time c-ip cs-uri-stem cs(Referer) sc-status
      2025-03-10 10:00:00 192.0.2.1 /a /wrong 200
      2025-03-10 10:00:01 192.0.2.1 /b /wrong 200
      #Fields: date time c-ip cs(Referer) cs-uri-stem sc-status
      2025-03-10 10:00:02 192.0.2.1 /wrong /c 200
      2025-03-10 10:00:03 192.0.2.1 /wrong /d 200
      """;

  @ParameterizedTest
  @ValueSource(ints = {14, 43, 72, 116, 200})
  void lastsFromOneImportOfAStreamToTheNext(int chunkBytes, @TempDir Path folder)
      throws IOException {
    TestWarehouse warehouse = new TestWarehouse(folder.resolve("data"), folder.resolve("landing"));
    for (int from = 0; from < LOG.length(); from += chunkBytes) {
      warehouse.land(chunk("web1", LOG, from, Math.min(LOG.length(), from + chunkBytes)));
      warehouse.importAll();
    }
    assertThat(warehouse.rows())
        .containsExactly(
            "3 [web1, /a, null]", "4 [web1, /b, null]", "6 [web1, /c, null]", "7 [web1, /d, null]");
  }

  @Test
  void travelsWithBlocksThatAreCleanedOutOfOrder() throws IOException {
    Settings settings = Settings.defaults();
    Enricher enricher = new Enricher(settings, new HashKey("a key for tests"));
    for (int size = 1; size <= LOG.lines().count(); size++) {
      List<String> paths = new ArrayList<>();
      Cleaner cleaner =
          new Cleaner(
              settings,
              enricher,
              hits -> {
                for (int row = 0; row < hits.rows(); row++) {
                  paths.add(hits.text(Hits.PATH).text(row));
                }
              });
      LineBlock block = new LineBlock();
      for (byte[] written : blocksLastFirst(size)) {
        block.fillFrom(ByteStreams.newDataInput(written));
        block.emptyInto(cleaner, new Cleaner.Log(1, "u_ex.log", Origin.UNKNOWN));
      }
      assertThat(cleaner.finish().rejected()).isZero();
      assertThat(paths).containsExactlyInAnyOrder("/a", "/b", "/c", "/d");
    }
  }

  private static List<byte[]> blocksLastFirst(int size) throws IOException {
    List<byte[]> blocks = new ArrayList<>();
    LineReader lines = new LineReader(new ByteArrayInputStream(LOG.getBytes(UTF_8)));
    LineBlock block = new LineBlock();
    while (lines.advance()) {
      block.add(lines);
      if (block.lines() == size || lines.number() == LOG.lines().count()) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        block.emptyInto(out);
        blocks.add(0, out.toByteArray());
      }
    }
    return blocks;
  }
}
