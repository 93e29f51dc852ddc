package io.footfall.pdf;

import static java.util.Objects.requireNonNullElse;

import io.footfall.Bundled;
import io.footfall.FootfallException;
import io.footfall.figures.Figures;
import io.footfall.figures.Ranking;
import io.footfall.figures.TopTable;
import io.footfall.figures.Totals;
import io.footfall.figures.Trend;
import io.footfall.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.sf.jasperreports.engine.JRException;
import net.sf.jasperreports.engine.JRParameter;
import net.sf.jasperreports.engine.JasperFillManager;
import net.sf.jasperreports.engine.JasperPrint;
import net.sf.jasperreports.engine.data.JRMapCollectionDataSource;
import net.sf.jasperreports.export.SimpleExporterInput;
import net.sf.jasperreports.export.SimpleOutputStreamExporterOutput;
import net.sf.jasperreports.pdf.JRPdfExporter;
import net.sf.jasperreports.pdf.SimplePdfExporterConfiguration;

/** Fills the template {@code report.jrxml} with a warehouse's figures. */
public final class PdfReport {
  private static final int ROWS_PER_TABLE = 10;
  private static final int VALUE_COLUMNS = 3;

  private PdfReport() {}

  public static byte[] render(Figures figures, Settings settings) throws SQLException {
    try {
      JasperPrint print =
          JasperFillManager.fillReport(
              new ByteArrayInputStream(Bundled.bytes(PdfReport.class, "report.jasper")),
              parameters(figures, settings),
              new JRMapCollectionDataSource(rows(figures)));
      return export(print, figures.totals().title());
    } catch (JRException e) {
      throw new FootfallException("Cannot make the report: " + e.getMessage(), e);
    } catch (UnsatisfiedLinkError | InternalError e) {
      throw new FootfallException(
          "Cannot make the report: Java cannot load fonts here; install fontconfig, FreeType and"
              + " one font, such as DejaVu.",
          e);
    }
  }

  private static Map<String, Object> parameters(Figures figures, Settings settings)
      throws SQLException {
    Totals totals = figures.totals();
    Trend trend = figures.trend();
    Map<String, Object> parameters = new HashMap<>();
    parameters.put(JRParameter.REPORT_LOCALE, Locale.US);
    parameters.put("title", Fonts.styled(totals.title()));
    parameters.put("period", totals.period(settings.timezone()));
    parameters.put("comparison", totals.comparison());
    parameters.put(
        "caution",
        totals.hits() == 0
            ? "No lines were logged in this period."
            : requireNonNullElse(totals.caution(), ""));
    parameters.put("headline", new JRMapCollectionDataSource(tiles(totals)));
    parameters.put("unit", trend.unit().toString().toLowerCase(Locale.ROOT).replaceFirst("s$", ""));
    parameters.put("trafficChart", Charts.traffic(trend));
    parameters.put("errorChart", Charts.errors(trend));
    parameters.put("bundledCountries", settings.countryDatabase() == null);
    return parameters;
  }

  private static List<Map<String, ?>> tiles(Totals totals) {
    return totals.headline().stream()
        .<Map<String, ?>>map(
            figure ->
                Map.of("label", figure.label(), "value", figure.value(), "change", figure.change()))
        .toList();
  }

  /** All top tables as one list, which the template groups by table. */
  private static List<Map<String, ?>> rows(Figures figures) throws SQLException {
    List<Map<String, ?>> rows = new ArrayList<>();
    for (TopTable table : TopTable.values()) {
      Ranking ranking = figures.ranking(table, ROWS_PER_TABLE);
      List<String> headings = ranking.headings();
      for (Ranking.Row row : ranking.rows()) {
        rows.add(
            Map.of(
                "table", ranking.title(),
                "labelHeading", headings.get(0),
                "headings", alignRight(headings.subList(1, headings.size())),
                "label", Fonts.styled(row.label()),
                "values", alignRight(row.values()),
                "bar", Charts.bar(row.weight())));
      }
    }
    return rows;
  }

  private static List<String> alignRight(List<String> cells) {
    List<String> aligned = new ArrayList<>(Collections.nCopies(VALUE_COLUMNS - cells.size(), ""));
    aligned.addAll(cells);
    return aligned;
  }

  private static byte[] export(JasperPrint print, String title) throws JRException {
    SimplePdfExporterConfiguration configuration = new SimplePdfExporterConfiguration();
    configuration.setMetadataTitle(title);
    configuration.setMetadataCreator("Footfall");
    ByteArrayOutputStream pdf = new ByteArrayOutputStream();
    JRPdfExporter exporter = new JRPdfExporter();
    exporter.setConfiguration(configuration);
    exporter.setExporterInput(new SimpleExporterInput(print));
    exporter.setExporterOutput(new SimpleOutputStreamExporterOutput(pdf));
    exporter.exportReport();
    return pdf.toByteArray();
  }
}
