package io.footfall.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;

class ReportTest extends SandboxTestBase {
  @Test
  void showsTheSummarysFiguresAndEveryTopTable() throws IOException {
    String summary =
        box.run(
                "run",
                Path.of(System.getProperty("footfall.home"), "examples/access.log").toString())
            .out();
    String views =
        String.format(
            Locale.US, "%,d", Long.parseLong(box.rows("select count(*) from pageviews").get(0)));

    assertThat(summary).containsPattern("Page views +" + views).contains("report.pdf");
    assertThat(pdfText())
        .contains(
            "Page views\n" + views,
            "Traffic by day",
            "Errors by day",
            "Top pages",
            "Entry pages",
            "Exit pages",
            "Top referrers",
            "Search keywords",
            "Countries",
            "Browsers",
            "Operating systems",
            "Status codes",
            "Failing URLs",
            "Bots",
            "Clients by bandwidth",
            "DB-IP");
  }

  @Test
  void showsStrangersTextAsTextAndNoToken() throws IOException {
    Stream<String> paths =
        Stream.of(
            "/%E6%97%A5%E5%BF%97",
            "/%ED%95%9C",
            "/<b>bold</b>",
            "/a%0Ab%01",
            "/cut%E6%97",
            "/100%",
            "/\\xFF",
            "/%F0%9F%98%80",
            "/reset?token=secret",
            "/" + "x".repeat(20_000));

    String summary =
        box.run(
                "run",
                box.write(
                    "access.log",
                    paths.map(path -> Sandbox.view("10:00:00", path)).collect(joining())))
            .out();

    assertThat(pdfText())
        .contains(
            "/日志",
            "/한",
            "/<b>bold</b>",
            "/a%0Ab%01",
            "/cut%E6%97",
            "/100%",
            "/%FF",
            "/%F0%9F%98%80",
            "/reset",
            "xxx…")
        .doesNotContain("secret");
    assertThat(summary).doesNotContain("secret", "\001");
  }

  @Test
  void saysWhenAProxyHidesTheVisitors() throws IOException {
    String summary =
        box.run("run", box.write("access.log", A.replace("192.0.2.1", "10.0.0.1"))).out();

    assertThat(summary).contains("X-Forwarded-For").containsPattern("Page views +1 ");
    assertThat(pdfText()).contains("X-Forwarded-For");
  }

  private String pdfText() throws IOException {
    try (PDDocument pdf = Loader.loadPDF(box.data.resolve("report.pdf").toFile())) {
      return new PDFTextStripper().getText(pdf);
    }
  }
}
