package io.footfall.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.footfall.figures.Figures;
import io.footfall.figures.Filter;
import io.footfall.figures.Options;
import io.footfall.figures.Panel;
import io.footfall.figures.Selection;
import io.footfall.figures.Tables;
import io.footfall.figures.View;
import io.footfall.figures.WarehouseSource;
import io.footfall.figures.WarehouseTables;
import io.footfall.store.DataFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold of filters on any log. This one has two sites, bots of each kind and errors. */
class FilterPropertyTest {
  private static final String SETTINGS =
      """
      timezone: Asia/Kathmandu
      bots: {spam: [spam.example]}
      sections: {Low: [/p0, /p1]}
      goals: {Any: "*", Third: [/p3, event:e0]}
      funnels: {Twice: [/p0, /p1, /p0]}
      """;
  private static final List<String> CLIENTS = List.of("8.8.8.", "85.214.1.", "198.51.100.");
  private static final List<String> AGENTS =
      List.of(
          Sandbox.FIREFOX,
          "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)"
              + " Chrome/126.0.0.0 Safari/537.36");
  private static final List<String> PATHS =
      List.of(
          "/p0",
          "/p0",
          "/p1",
          "/p1",
          "/p2?id=7",
          "/p3",
          "/%C3%A9",
          "/a.css",
          "/a.pdf",
          "/p1?utm_campaign=c");
  private static final List<String> REFERRERS =
      List.of(
          "-",
          "https://www.bing.com/search?q=a",
          "https://example.org/x?id=1&t=1",
          "https://example.org/x?id=1&t=2",
          "https://t.co/x");
  private static final Set<String> OF_HITS =
      Stream.of(
              View.OPERATIONS.panels(),
              View.BOTS.panels(),
              List.of("headline", "downloads", "spam"))
          .flatMap(List::stream)
          .collect(toSet());

  private static Sandbox box;
  private static WarehouseSource source;
  private static Shown all;

  @BeforeAll
  static void importLog(@TempDir Path folder) throws IOException, SQLException {
    box = new Sandbox(folder);
    Random random = new Random(6);
    StringBuilder log = new StringBuilder();
    for (int visit = 0; visit < 150; visit++) {
      log.append(visit(random, visit % 10));
    }
    box.run(
        "import",
        box.write("access.log", log.toString()),
        "--config",
        box.write("footfall.yaml", SETTINGS));
    source = Shown.sourceOf(box);
    all = Shown.all(source);
  }

  @AfterAll
  static void closeSource() throws IOException, SQLException {
    source.close();
  }

  /** Kinds 0 to 2 are a declared bot, a probe and spam. */
  private static String visit(Random random, int kind) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);
    OffsetDateTime time =
        OffsetDateTime.parse("2025-03-24T16:00:00Z")
            .plusDays(2L * random.nextInt(8))
            .plusMinutes(random.nextInt(180));
    String site = pick(random, List.of("a.example ", "a.example ", "b.example "));
    String client = kind < 3 ? "203.0.113." + kind : pick(random, CLIENTS) + random.nextInt(4);
    String agent =
        kind == 0 ? pick(random, List.of("curl/8.5.0", "Googlebot/2.1")) : pick(random, AGENTS);
    StringBuilder lines = new StringBuilder();
    for (int hits = 1 + random.nextInt(12); hits > 0; hits--) {
      time = time.plusSeconds(random.nextInt(600));
      String path = kind == 1 ? "/.env" : pick(random, PATHS);
      int status = pick(random, List.of(200, 200, 200, 200, 200, 200, 404, 503));
      String referrer = kind == 2 ? "https://spam.example/" : pick(random, REFERRERS);
      lines
          .append(site)
          .append(Sandbox.line(client, format.format(time), path, status, referrer, agent));
      if (status == 200 && path.equals("/p1")) {
        String event =
            "/_footfall?ff_page=/p1&ff_event=e%d&ff_value=0.%d".formatted(hits % 3, hits);
        lines
            .append(site)
            .append(
                Sandbox.line(client, format.format(time), event, 204, "-", agent)
                    .replace("GET", "POST"));
      }
    }
    return lines.toString();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"device:desktop", "goal:Any", "status:200"})
  void aFilterThatAllVisitsPassChangesNoPanelOfVisits(String filter) throws Exception {
    Shown week = all.during("2025-04-01", "2025-04-07");
    Options options = Shown.ALL_ROWS.withCompare(true);
    try (Tables tables = source.tables()) {
      Figures plain = new Figures(tables, week.selection());
      Figures filtered = new Figures(tables, week.with(filter).selection());
      for (String id : Shown.panelIds().stream().filter(id -> !OF_HITS.contains(id)).toList()) {
        Panel expected = plain.panel(id, options);
        assertThat(expected.rows()).as(id).isNotEmpty();
        assertThat(filtered.panel(id, options)).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "channel:search", "section:Low", "status:404 visits_per_visitor:3"})
  void aRowsFiltersSelectWhatItCounted(String earlier) throws Exception {
    Shown before =
        all.with(
            Splitter.on(' ').omitEmptyStrings().splitToStream(earlier).map(Filter::parse).toList());
    Random random = new Random(earlier.hashCode());
    Set<String> checked = new HashSet<>();
    for (String id : Shown.panelIds()) {
      Panel panel = before.panel(id);
      Map<Integer, String> counts = counts(panel);
      List<Panel.Row> rows =
          panel.rows().stream()
              .filter(row -> !row.filters().isEmpty())
              .filter(
                  row -> counts.keySet().stream().anyMatch(at -> !row.values().get(at).equals(0L)))
              .toList();
      if (!rows.isEmpty()) {
        Panel.Row row = pick(random, rows);
        try (Figures figures = source.open(before.with(row.filters()).selection())) {
          for (Map.Entry<Integer, String> count : counts.entrySet()) {
            assertThat(total(figures, count.getValue()))
                .as("%s of %s in %s", count.getValue(), row.filters(), id)
                .isEqualTo(row.values().get(count.getKey()));
          }
        }
        checked.add(id);
      }
    }
    assertThat(checked).hasSizeGreaterThan(earlier.isEmpty() ? 32 : 20);
  }

  /** The columns that count what a row's filters select, each with the total that it must equal. */
  private static Map<Integer, String> counts(Panel panel) {
    if (panel.id().equals("cohorts")) {
      return Map.of(panel.indexOf("size"), "visitors");
    }
    if (panel.indexOf("conversions") >= 0) {
      return Map.of(panel.indexOf("conversions"), "visits");
    }
    return Stream.of("visitors", "visits", "pageviews", "hits")
        .filter(column -> panel.indexOf(column) >= 0)
        .collect(Collectors.toMap(panel::indexOf, column -> column));
  }

  private static long total(Figures figures, String column) throws SQLException {
    String id =
        column.equals("hits")
            ? "statuses"
            : column.equals("visitors") ? "visits_per_visitor" : "trend";
    Panel panel = figures.panel(id, Shown.ALL_ROWS);
    return panel.rows().stream()
        .mapToLong(row -> (Long) row.values().get(panel.indexOf(column)))
        .sum();
  }

  @ParameterizedTest
  @ValueSource(strings = {"weekday:2", "country:US", "page:/p0"})
  void theServersCopyGivesWhatTheFilesGive(String filter) throws Exception {
    Selection selection = all.during("2025-04-01", "2025-04-07").with(filter).selection();
    Options options = Shown.ALL_ROWS.withCompare(true);
    try (Figures copy = source.open(selection);
        Figures files =
            new Figures(
                new WarehouseTables(new DataFolder(box.data).snapshot(), box.folder), selection)) {
      assertThat(files.panel("pages", options).rows()).isNotEmpty();
      for (String id : Shown.panelIds()) {
        assertThat(copy.panel(id, options)).isEqualTo(files.panel(id, options));
      }
    }
  }

  @Test
  void pagesOfTwoSitesAreNeverMerged() throws Exception {
    List<String> apart = new ArrayList<>();
    for (String site : List.of("a.example", "b.example")) {
      all.on(site)
          .rows("pages")
          .forEach(row -> apart.add(site + row.replaceFirst("\\|", "|" + site + "|")));
    }
    assertThat(apart)
        .anyMatch(row -> row.startsWith("a.example/p3|"))
        .anyMatch(row -> row.startsWith("b.example/p3|"));
    assertThat(all.rows("pages")).containsExactlyInAnyOrderElementsOf(apart);

    Options page = new Options(false, 10, "/p3", null, null);
    assertThat(all.rows("paths", page))
        .isNotEmpty()
        .isEqualTo(all.on("a.example").rows("paths", page));
    assertThat(all.panel("paths", page).note()).contains("a.example");
  }
}
