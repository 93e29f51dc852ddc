package io.footfall.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;

class ReportFromMySqlIT extends ExportFixture {
  private static final String ODD_SITE = "a\\'; -- ?é";

  @Test
  void mySqlGivesTheWarehousesReportAndNeedsNoDataFolder() throws IOException, SQLException {
    Shell.Result tooEarly = shell.footfall("report", "--source", "mysql");
    assertThat(tooEarly.status()).isEqualTo(1);
    assertThat(tooEarly.err()).endsWith("run footfall export.\n");

    footfall(
        "import", Shell.HOME.resolve("examples/access.log").toString(), "--site", "example.com");
    footfall("import", "first.log", "--site", ODD_SITE);
    footfall("export");
    String day = rows("SELECT max(day) FROM stats_daily WHERE site = 'example.com'").get(0);

    for (List<String> options :
        List.of(
            List.of("--site", "example.com", "--week", day),
            List.of("--site", ODD_SITE, "--day", "2026-05-02"),
            List.<String>of())) {
      assertThat(pdf(options, "--source", "mysql", "--data", "nowhere"))
          .isEqualTo(pdf(options))
          .contains("Top pages");
    }
    assertThat(folder.resolve("nowhere")).doesNotExist();

    execute("UPDATE stats_daily SET pageviews = 4321 WHERE day = '2026-05-02'");
    assertThat(pdf(List.of("--site", ODD_SITE, "--day", "2026-05-02"), "--source", "mysql"))
        .contains("Page views\n4,321");
  }

  private String pdf(List<String> options, String... more) throws IOException {
    footfall(
        Stream.of(List.of("report", "--out", "out.pdf"), options, List.of(more))
            .flatMap(List::stream)
            .toArray(String[]::new));
    try (PDDocument pdf = Loader.loadPDF(folder.resolve("out.pdf").toFile())) {
      return new PDFTextStripper().getText(pdf);
    }
  }
}
