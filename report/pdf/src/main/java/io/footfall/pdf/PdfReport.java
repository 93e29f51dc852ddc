package io.footfall.pdf;

import com.google.common.base.Suppliers;
import io.footfall.Bundled;
import io.footfall.FootfallException;
import io.footfall.figures.Figures;
import io.footfall.figures.Options;
import io.footfall.figures.View;
import io.footfall.settings.Settings;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import net.sf.jasperreports.engine.JRException;
import net.sf.jasperreports.engine.JasperReport;
import net.sf.jasperreports.engine.util.JRLoader;
import org.jspecify.annotations.Nullable;

/** Makes the PDF of some figures. Several threads may do so at once. */
public final class PdfReport {
  private static final Supplier<JasperReport> BUILT_IN = Suppliers.memoize(PdfReport::load);

  /** Runs at most once, and keeps a failure to itself. */
  private static final Runnable REHEARSAL = new FutureTask<>(PdfReport::rehearse);

  private PdfReport() {}

  /**
   * Loads the template, the main font and JasperReports' classes in the background, by making a
   * small PDF. A failure is left for {@code render} to meet again and report.
   */
  public static void prepare() {
    Thread thread = new Thread(REHEARSAL, "prepare-pdf");
    thread.setDaemon(true);
    thread.start();
  }

  /** The whole report, from the user's template if there is one. */
  public static byte[] render(Figures figures, Settings settings) throws SQLException {
    figures.tables().expectAllPanels();
    Contents contents = new Contents(figures, null, Options.DEFAULT);
    return render(figures, settings, contents, settings.report().template());
  }

  /** One view of the dashboard, with its options. */
  public static byte[] render(Figures figures, Settings settings, View view, Options options)
      throws SQLException {
    return render(figures, settings, new Contents(figures, view, options), null);
  }

  private static byte[] render(
      Figures figures, Settings settings, Contents contents, @Nullable Path template)
      throws SQLException {
    try {
      Head head = Head.of(figures, settings, contents.notes());
      return template == null
          ? builtIn(head, contents.strips(head))
          : new OwnTemplate(template, head, contents).render();
    } catch (UnsatisfiedLinkError | InternalError | NoClassDefFoundError e) {
      throw new FootfallException(
          "Cannot make the report: Java cannot load fonts here; install FreeType and HarfBuzz, or"
              + " a Java that has them.",
          e);
    }
  }

  private static byte[] builtIn(Head head, Strips strips) {
    try {
      return Jasper.pdf(
          Fonts.context(), BUILT_IN.get(), head.parameters(), strips.records(), head.title());
    } catch (JRException e) {
      throw new FootfallException("Cannot make the report: " + e.getMessage(), e);
    }
  }

  private static byte[] rehearse() {
    Grid.Cell cell = new Grid.Cell(0, 0, 1, "1");
    Grid grid = new Grid("Hour", List.of("Mon"), List.of("0"), List.of(cell));
    Strips strips = new Strips();
    strips.add("Chapter", List.of(new Block("Title", grid, "Note")));
    return builtIn(new Head("Title", "Period", List.of(), "Footer", null), strips);
  }

  private static JasperReport load() {
    try {
      return (JasperReport)
          JRLoader.loadObject(
              new ByteArrayInputStream(Bundled.bytes(PdfReport.class, "report.jasper")));
    } catch (JRException e) {
      throw new IllegalStateException("The built-in template is damaged.", e);
    }
  }
}
