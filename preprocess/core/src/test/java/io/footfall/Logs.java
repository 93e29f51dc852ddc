package io.footfall;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.batch.BatchSink;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.enrich.Enricher;
import io.footfall.enrich.HashKey;
import io.footfall.enrich.Origin;
import io.footfall.line.LineReader;
import io.footfall.settings.Settings;
import io.footfall.settings.SettingsText;
import io.footfall.table.Hits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** Makes log lines, and runs them through the cleaning step as an engine would. */
public final class Logs {
  public static final String FIREFOX =
      "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
  public static final HashKey KEY = new HashKey("a key for tests");
  public static final Cleaner.Log LOG = new Cleaner.Log(1, "access.log", Origin.UNKNOWN);
  public static final Instant TEN_O_CLOCK = Instant.parse("2025-03-10T10:00:00Z");

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

  /** Shared, since each loads the agent rules and the countries. */
  private static final Map<String, Enricher> ENRICHERS = new ConcurrentHashMap<>();

  private Logs() {}

  /** What cleaning gave. */
  public record Cleaned(Tables tables, LineAccount account) {}

  /** A page view by a person, so many seconds after ten o'clock. */
  public static String view(int second, String target, String referrer) {
    return line("192.0.2.1", second, "GET " + target, 200, referrer, FIREFOX);
  }

  public static String line(
      String client, int second, String request, int status, String referrer, String agent) {
    return "%s - - [%s] \"%s HTTP/1.1\" %s 512 \"%s\" \"%s\""
        .formatted(
            client, TIME.format(TEN_O_CLOCK.plusSeconds(second)), request, status, referrer, agent);
  }

  public static Settings settings(String yaml) {
    return new SettingsText("footfall.yaml", yaml).parse();
  }

  public static Enricher enricher(String yaml) {
    return ENRICHERS.computeIfAbsent(yaml, unused -> new Enricher(settings(yaml), KEY));
  }

  public static List<Map<String, Object>> hits(String yaml, String... lines) throws IOException {
    return clean(yaml, String.join("\n", lines).getBytes(UTF_8)).tables().rows(Hits.TABLE);
  }

  public static Cleaned clean(String yaml, byte[] log) throws IOException {
    Tables tables = new Tables();
    return new Cleaned(tables, clean(yaml, log, tables));
  }

  public static LineAccount clean(String yaml, byte[] log, BatchSink sink) throws IOException {
    Cleaner cleaner = new Cleaner(settings(yaml), enricher(yaml), sink);
    LineReader lines = new LineReader(new ByteArrayInputStream(log));
    while (lines.advance()) {
      cleaner.accept(
          LOG, lines.number(), lines.header(), lines.bytes(), lines.start(), lines.end());
    }
    return cleaner.finish();
  }

  public static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
