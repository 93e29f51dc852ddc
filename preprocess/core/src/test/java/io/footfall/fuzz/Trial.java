package io.footfall.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.footfall.Logs;
import io.footfall.Tables;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.line.LineParser;
import io.footfall.line.LineReader;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import io.footfall.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Cleans any bytes as a log, and checks what must hold for all of them. */
final class Trial {
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Line(long number, String header, byte[] bytes) {}

  private final Tables tables = new Tables();
  private final Cleaner cleaner;
  private final LineParser parser;
  private LineAccount before = LineAccount.NONE;

  Trial(Settings settings) {
    cleaner = new Cleaner(settings, Logs.enricher(""), tables);
    parser = new LineParser(settings.formats());
  }

  /** Each line is accounted for, and is read alike whatever came before it or lies around it. */
  void check(byte[] log) throws IOException {
    List<Line> lines = new ArrayList<>();
    LineReader reader = new LineReader(new ByteArrayInputStream(log), log.length + 1);
    while (reader.advance()) {
      int from = reader.start();
      int to = reader.end();
      cleaner.accept(Logs.LOG, reader.number(), reader.header(), reader.bytes(), from, to);
      lines.add(
          new Line(reader.number(), reader.header(), Arrays.copyOfRange(reader.bytes(), from, to)));
      if (parser.parse(reader) != null) {
        assertThat(parser.position()).isBetween(from, to);
      }
    }
    settle(lines.size());
    List<Map<String, Object>> hits = take(Hits.TABLE);
    List<Map<String, Object>> rejects = take(Rejects.TABLE);
    for (Map<String, Object> hit : hits) {
      assertThat(hit.get("ip")).isNotNull();
      assertThat((Long) hit.get("status")).isBetween(0L, 999L);
      assertThat((Long) hit.get("bytes")).isNotNegative();
      assertThat((Long) hit.getOrDefault("duration_ms", 0L)).matches(ms -> ms == null || ms >= 0);
    }

    // In an array of its own, a read past either end of a line is an exception.
    for (Line line : Lists.reverse(lines)) {
      cleaner.accept(Logs.LOG, line.number(), line.header(), line.bytes(), 0, line.bytes().length);
    }
    settle(lines.size());
    assertThat(Lists.reverse(take(Hits.TABLE))).isEqualTo(hits);
    assertThat(Lists.reverse(take(Rejects.TABLE))).isEqualTo(rejects);
  }

  private void settle(int lines) throws IOException {
    LineAccount last = before;
    before = cleaner.finish();
    assertThat(before.read() - last.read()).isEqualTo(lines);
    assertThat(before.hits() - last.hits()).isEqualTo(tables.rows(Hits.TABLE).size());
    assertThat(before.rejected() - last.rejected()).isEqualTo(tables.rows(Rejects.TABLE).size());
  }

  private List<Map<String, Object>> take(Table table) {
    List<Map<String, Object>> rows = new ArrayList<>(tables.rows(table));
    tables.rows(table).clear();
    return rows;
  }
}
