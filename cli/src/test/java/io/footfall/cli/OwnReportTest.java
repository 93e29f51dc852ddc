package io.footfall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's title, logo and template. */
class OwnReportTest {
  private static final Path HOME = Path.of(System.getProperty("footfall.home"));
  private static final String LOG =
      Sandbox.view("10:00:00", "/%E6%97%A5%E5%BF%97/%ED%95%9C/%F0%9F%98%80")
          + Sandbox.view("10:01:00", "/<b>$P{title}</b>");

  private static Sandbox box;
  private static String example;

  @BeforeAll
  static void importLog(@TempDir Path folder) throws IOException {
    box = new Sandbox(folder);
    box.take("access.log", LOG);
    example = Files.readString(HOME.resolve("examples/one-page.jrxml"));
  }

  @Test
  void showsTheTitleAndALogoOfEitherFormat() throws IOException {
    for (String format : List.of("png", "jpeg")) {
      box.write("logo", image(format));

      Pdf pdf = report("title: '<i>月报</i> & Отчёт 보고', logo: logo");

      assertThat(pdf.title).isEqualTo("<i>月报</i> & Отчёт 보고");
      assertThat(pdf.pages.get(0)).startsWith("<i>月报</i> & Отчёт 보고").contains("Website traffic");
      assertThat(pdf.rasters).containsExactly("60x20");
    }
  }

  @Test
  void fillsTheExampleTemplate() throws IOException {
    box.write("own/mark.png", image("png"));
    box.write(
        "own/report.jrxml",
        example.replace("How they found us", "来源").replace("$P{logo}", "\"mark.png\""));

    Pdf pdf = report("title: Ours, template: own/report.jrxml");

    assertThat(pdf.pages).hasSize(1);
    assertThat(pdf.text())
        .contains("Ours", "Page views\n2", "/日志/한/%F0%9F%98%80 1", "/<b>$P{title}</b> 1")
        .contains("来源", "Direct: 1 visit\n", "DB-IP");
    assertThat(pdf.rasters).containsExactly("60x20");
  }

  @Test
  void aPictureHoldsAllOfALongTable(@TempDir Path folder) throws IOException {
    List<String> goals = IntStream.rangeClosed(1, 30).mapToObj(n -> "Goal" + n).toList();
    box.write(
        "goals.jrxml",
        example
            .replace("picture.trend", "picture.goals")
            .replace("height=\"160\"", "height=\"160\" scaleImage=\"RealHeight\""));
    String settings =
        box.write(
            "goals.yaml",
            "report: {template: goals.jrxml}\ngoals: {%s: /*}"
                .formatted(String.join(": /*, ", goals)));
    Sandbox fresh = new Sandbox(folder);

    fresh.run("run", fresh.write("access.log", LOG), "--config", settings);

    assertThat(new Pdf(fresh.data.resolve("report.pdf")).text().split("\\s+"))
        .containsOnlyOnceElementsOf(goals)
        .doesNotContain("Goals");
  }

  @Test
  void takesACopyOfTheBuiltInTemplate() throws IOException {
    String builtIn = Files.readString(HOME.resolve("report/pdf/src/main/templates/report.jrxml"));
    box.write("copy.jrxml", builtIn.replace("[Page $V", "[Sheet $V"));

    assertThat(report("template: copy.jrxml").text())
        .isEqualTo(report("").text().replaceAll("Page (\\d+ of)", "Sheet $1"))
        .contains("Sheet 1 of");
  }

  @Test
  void saysWhatIsWrongWithATemplate() throws IOException {
    assertRefused("template: absent.jrxml", "report.template", "there is no such file");
    Map<String, String> reasons =
        Map.of(
            "",
            "no XML document",
            example.substring(0, example.indexOf("<detail>")),
            "line ",
            "<jasperReport xmlns=\"http://jasperreports.sourceforge.net/jasperreports\""
                + " name=\"a\"/>",
            "JasperReports 6",
            example.replace("hImageAlign", "alignment"),
            "alignment",
            example.replace("$F{visits} == 1", "$F{visits}.isOne()"),
            "$F{visits}.isOne()",
            example.replace("renderers.Renderable", "engine.JRDataSource"),
            "parameter picture.headline the class net.sf.jasperreports.renderers.Renderable",
            example.replace("$P{period}", "$P{days}"),
            "days",
            example.replace("picture.trend", "picture.trends"),
            "no panel trends",
            example.replace("\"pageviews\"", "\"views\"").replace("{pageviews}", "{views}"),
            "pages has no column views, only page, pageviews",
            example.replace("java.lang.Long", "java.lang.Integer"),
            "visits must be a java.lang.String or a java.lang.Number");
    for (Map.Entry<String, String> broken : reasons.entrySet()) {
      box.write("broken.jrxml", broken.getKey());
      assertRefused("template: broken.jrxml", "broken.jrxml", broken.getValue());
    }
  }

  @Test
  void saysWhatIsWrongWithALogo() throws IOException {
    assertRefused("logo: absent.png", "report.logo", "there is no such file");
    box.write("logo.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
    assertRefused("logo: logo.svg", "logo.svg", "neither PNG nor JPEG");
    box.write("cut.png", Arrays.copyOf(image("png"), 45));
    assertRefused("logo: cut.png", "cut.png", "damaged");
    box.write("large.png", new byte[5_000_001]);
    assertRefused("logo: large.png", "large.png", "5 MB");
  }

  @Test
  void aBrokenTemplateLosesNoImport(@TempDir Path folder) throws IOException {
    Sandbox fresh = new Sandbox(folder);
    String settings = fresh.write("footfall.yaml", "report: {template: absent.jrxml}");

    Sandbox.Result run = fresh.attempt("run", "--config", settings, fresh.write("a.log", LOG));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("absent.jrxml");
    assertThat(fresh.rows("select sum(pageviews) from stats_daily")).containsExactly("2");
  }

  private static void assertRefused(String keys, String... words) throws IOException {
    Sandbox.Result result = attempt(keys);
    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(result.err()).startsWith("Cannot ").contains(words).hasLineCount(1);
  }

  private static Pdf report(String keys) throws IOException {
    Sandbox.Result result = attempt(keys);
    assertThat(result.status()).as(result.err()).isZero();
    return new Pdf(box.data.resolve("report.pdf"));
  }

  private static Sandbox.Result attempt(String keys) throws IOException {
    return box.attempt("report", "--config", box.write("footfall.yaml", "report: {" + keys + "}"));
  }

  private static byte[] image(String format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(60, 20, BufferedImage.TYPE_INT_RGB), format, bytes);
    return bytes.toByteArray();
  }
}
